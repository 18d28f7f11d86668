@tool
extends RefCounted
# Turns an intents node's list of actions into rules, patterns and the inputs that they need.

# A resource of the list has changed.
signal changed

const _InputMap := preload("../input/input_map.gd")

var driver: ForgiveDriver
# Each input that the actions use, with those of them that have no patterns.
var inputs: Dictionary = {}
# The inputs that a pattern names. The patterns decide what their presses mean.
var patterned: PackedStringArray = []
var has_patterns: bool = false

# Each action, with its rules.
var _defined: Dictionary = {}
# Each action and queue resource, with the first action that uses it, which also names a queue.
var _watched: Dictionary = {}


func _init(first: ForgiveDriver) -> void:
	driver = first


static func faults(actions: Array[ForgiveAction], overrides: Dictionary) -> PackedStringArray:
	var found: PackedStringArray = []
	if actions.is_empty():
		found.append("It has no actions. Add a ForgiveAction to `actions`.")
	var seen: Dictionary = {}
	for index: int in actions.size():
		var rules: ForgiveAction = actions[index]
		if rules == null or rules.action.is_empty():
			found.append("Entry %d of `actions` names no action." % index)
			continue
		if rules.action in seen:
			found.append('The action "%s" is listed twice.' % rules.action)
		if rules.cancel_windows.is_empty() != rules.cancellable.is_empty():
			found.append('"%s" needs both `cancel_windows` and `cancellable`.' % rules.action)
		seen[rules.action] = rules
	var patterns: Dictionary = _patterns(seen)
	if patterns:
		found += ForgiveDriver._check_patterns(patterns, _InputMap.names(overrides))
	return found


func define(actions: Array[ForgiveAction], overrides: Dictionary, units_per_second: int) -> void:
	_watch(actions)
	var before: Dictionary = _defined
	_defined = {}
	for rules: ForgiveAction in actions:
		if rules and rules.action and rules.action not in _defined:
			if _define(rules, units_per_second):
				_defined[rules.action] = rules
	for action: StringName in before:
		if action not in _defined and not Engine.is_editor_hint():
			driver._cancel(action, Forgive.REASON_CONTEXT_REMOVED)
	_bind(overrides)


static func _patterns(defined: Dictionary) -> Dictionary:
	var patterns: Dictionary = {}
	for rules: ForgiveAction in defined.values():
		if rules.listening and rules.patterns:
			patterns[rules.action] = rules.patterns
	return patterns


func _watch(actions: Array[ForgiveAction]) -> void:
	for resource: Resource in _watched:
		resource.changed.disconnect(_on_changed)
	_watched = {}
	for rules: ForgiveAction in actions:
		if rules:
			_watched[rules] = rules.action
			if rules.queue and not _watched.get(rules.queue):
				_watched[rules.queue] = rules.action
	for resource: Resource in _watched:
		resource.changed.connect(_on_changed)


func _define(rules: ForgiveAction, units_per_second: int) -> bool:
	# Each keystroke in the inspector would use up a name.
	if Engine.is_editor_hint():
		return true
	var config: Dictionary = rules.to_rules(units_per_second)
	var queue: Dictionary = {}
	if rules.queue:
		config["queue"] = _watched[rules.queue]
		queue = rules.queue.to_rules()
	var reads_stick: bool = rules.listening and not rules.patterns.is_empty()
	return driver._define(rules.action, config, queue, reads_stick)


func _bind(overrides: Dictionary) -> void:
	var patterns: Dictionary = _patterns(_defined)
	var plain: Dictionary = {}
	inputs = {}
	for rules: ForgiveAction in _defined.values():
		if rules.listening and rules.action not in patterns:
			plain[rules.action] = rules.input_action if rules.input_action else rules.action
			inputs.get_or_add(plain[rules.action], []).append(rules.action)
	if (patterns or has_patterns) and not Engine.is_editor_hint():
		patterned = driver._bind_patterns(patterns, plain, _InputMap.names(overrides))
	has_patterns = not patterns.is_empty()
	for input: StringName in patterned:
		inputs.get_or_add(input, [])


func _on_changed() -> void:
	changed.emit()
