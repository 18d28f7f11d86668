@tool
extends RefCounted
# The names of a node's inputs: those of the project's Input Map, and the node's overrides.


static func has(action: StringName) -> bool:
	# The editor's InputMap holds the editor's actions, and not the project's.
	if Engine.is_editor_hint():
		return ProjectSettings.has_setting("input/" + action)
	return InputMap.has_action(action)


static func names(overrides: Dictionary) -> PackedStringArray:
	var all: PackedStringArray = overrides.keys()
	if not Engine.is_editor_hint():
		return all + PackedStringArray(InputMap.get_actions())
	for setting: Dictionary in ProjectSettings.get_property_list():
		if setting.name.begins_with("input/"):
			all.append(setting.name.trim_prefix("input/"))
	return all


# An Input Map action, an array of events, or null if the override is neither.
static func keys(input: StringName, overrides: Dictionary) -> Variant:
	var value: Variant = overrides.get(input, input)
	if value is String or value is StringName:
		return StringName(value)
	var events: Array = value.duplicate() if value is Array else [value]
	if events.all(func(event: Variant) -> bool: return event is InputEvent):
		return events
	return null


static func faults(inputs: Array, overrides: Dictionary) -> PackedStringArray:
	var found: PackedStringArray = []
	for input: StringName in inputs:
		var value: Variant = keys(input, overrides)
		if value == null:
			var advice: String = "an action's name, an InputEvent or an array of them"
			found.append('`input_overrides` must give "%s" %s.' % [input, advice])
		elif value is StringName and not has(value):
			var near: String = ForgiveDriver._find_near(value, names(overrides))
			var advice: String = (
				'Did you mean "%s"?' % near if near else "Add it in the project settings."
			)
			found.append('The Input Map has no action "%s". %s' % [value, advice])
	return found
