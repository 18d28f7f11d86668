@tool
extends RefCounted
# Turns an intents node's actions or its rules file into rules, patterns and the inputs they need.

# A resource of the node's has changed.
signal changed

const _InputMap := preload("../input/input_map.gd")
const _DIRECTIONS: int = Forgive.KEY_UP | Forgive.KEY_DOWN | Forgive.KEY_LEFT | Forgive.KEY_RIGHT

# Each input that the actions use, with those of them that have no patterns.
var inputs: Dictionary = {}
# The inputs that a pattern names. The patterns decide what their presses mean.
var patterned: PackedStringArray = []
var has_patterns: bool = false
var reads_directions: bool = false
# Each action that names an animation, with that.
var animations: Dictionary = {}

var _driver: ForgiveDriver
var _object: ForgiveIntents
# Each action, with its rules.
var _defined: Dictionary = {}
# Each resource, with the first action that uses it, which also names a queue.
var _watched: Dictionary = {}
var _faults: PackedStringArray = []
# What the object was last given, so that a script's own changes to it stay.
var _controls: Dictionary = {}
var _move_tags: Array = []
var _with_cancels: Dictionary = {}


func _init(driver: ForgiveDriver) -> void:
	_driver = driver


func configure(node: Node) -> void:
	# Each keystroke in the inspector would use up a name.
	if Engine.is_editor_hint():
		_driver = ForgiveDriver._create(null, true)
	_object = _driver._get_object()
	_faults = []
	_watch(node)
	var controls: Dictionary = (
		node.controls.to_rules(node.UNITS_PER_SECOND) if node.controls else {}
	)
	if controls != _controls:
		_controls = controls
		var defaults: ForgiveControls = ForgiveControls.new()
		_object.set_controls(controls if controls else defaults.to_rules(node.UNITS_PER_SECOND))
		node._loaded = [] if node.rules else node._loaded
	if not node.rules:
		node._load_rules()
	_define(node, [] if node.rules else node.actions)
	if node.rules:
		_take_file(node)


func faults(node: Node) -> PackedStringArray:
	if node.rules and node.actions:
		return ["It has a rules file, so it does not use `actions`. Clear one of the two."]
	if not node.rules and node.actions.is_empty():
		return ["It has no actions. Add a ForgiveAction to `actions`, or a file to `rules`."]
	var found: PackedStringArray = _faults.duplicate()
	var patterns: Dictionary = _patterns()
	if patterns:
		found += ForgiveDriver._check_patterns(patterns, _known(node))
	return found


# The "actions", or the "tags" that they use.
func names(kind: StringName) -> Array:
	var all: Array = _defined.keys() if kind == &"actions" else []
	for rules: ForgiveAction in _defined.values() if kind == &"tags" else []:
		all += rules._tags()
	return all


static func _known(node: Node) -> PackedStringArray:
	return _InputMap.names(node._overrides) if node.listening else PackedStringArray()


func _patterns() -> Dictionary:
	var patterns: Dictionary = {}
	for rules: ForgiveAction in _defined.values():
		if rules.listening and rules.patterns:
			patterns[rules.action] = rules.patterns
	return patterns


func _watch(node: Node) -> void:
	for resource: Resource in _watched:
		resource.changed.disconnect(_on_changed)
	_watched = {node.controls: &""} if node.controls else {}
	for rules: ForgiveAction in node.actions:
		for resource: Resource in [rules, rules.queue] + rules.cancels if rules else []:
			if resource and not _watched.get(resource):
				_watched[resource] = rules.action
	for resource: Resource in _watched:
		resource.changed.connect(_on_changed)


func _define(node: Node, actions: Array) -> void:
	var before: Dictionary = _defined
	_defined = {}
	inputs = {}
	animations = {}
	for action: StringName in _with_cancels if not Engine.is_editor_hint() else {}:
		_object.remove_cancels(action)
	_with_cancels = {}
	for index: int in actions.size():
		var rules: ForgiveAction = actions[index]
		if rules == null or rules.action.is_empty():
			_faults.append("Entry %d of `actions` names no action." % index)
		elif rules.action in _defined:
			_faults.append('The action "%s" is listed twice.' % rules.action)
		else:
			_defined[rules.action] = rules
			if rules.listening and not rules.patterns:
				inputs.get_or_add(rules._input(), []).append(rules.action)
	for rules: ForgiveAction in _defined.values():
		if not _define_one(node, rules):
			_defined.erase(rules.action)
	for action: StringName in before if not Engine.is_editor_hint() else {}:
		if action not in _defined and action not in node._names(&"actions"):
			_driver._cancel(action, Forgive.REASON_CONTEXT_REMOVED)
	if node.move_tags != _move_tags and not node.rules:
		_move_tags = node.move_tags.duplicate()
		_object.move_tags = ForgiveAction._named(_move_tags)
	_add_cancels()
	if before or _defined:
		_bind(node)


func _define_one(node: Node, rules: ForgiveAction) -> bool:
	var config: Dictionary = rules.to_rules(node.UNITS_PER_SECOND)
	var queue: Dictionary = {}
	if rules.queue:
		config["queue"] = _watched[rules.queue]
		queue = rules.queue.to_rules()
	if inputs.get(rules._input(), []).size() > 1 and rules.action in inputs[rules._input()]:
		config["input"] = inputs.keys().find(rules._input()) + 1
	if rules.animation:
		animations[rules.action] = rules.animation
		var length: float = node._animator.get_length(rules.animation) if node._animator else 0.0
		if length == 0.0:
			var text: String = '"%s" needs the animation "%s". Set `animator` to the node that has it.'
			_faults.append(text % [rules.action, rules.animation])
		if rules.length == 0.0:
			config["length"] = rules._to_units(length, node.UNITS_PER_SECOND)
	if rules.cancel_windows.is_empty() != rules.cancellable.is_empty():
		_faults.append('"%s" needs both `cancel_windows` and `cancellable`.' % rules.action)
	return _driver._define(
		rules.action, config, queue, rules.listening and not rules.patterns.is_empty()
	)


func _add_cancels() -> void:
	var led_into: Dictionary = {}
	for rules: ForgiveAction in _defined.values():
		for cancel: ForgiveCancel in rules.cancels:
			var into: StringName = cancel.into if cancel else &""
			var fault: String = "it leads into no action"
			led_into[into] = true
			_with_cancels[rules.action] = true
			if rules.length == 0.0 and not rules.animation:
				fault = "only a move has cancels, so give it a `length` or an `animation`"
			elif _object.get_action_config(rules.action).length == 0:
				continue
			elif into:
				fault = _driver._add_cancel(
					rules.action, into, cancel._to_rules(_object.get_units_per_second())
				)
			if fault:
				_faults.append('A cancel of "%s" is wrong: %s.' % [rules.action, fault])
	for rules: ForgiveAction in _defined.values():
		if rules.follow_up and rules.action not in led_into:
			_faults.append('"%s" is a follow-up, and no cancel leads into it.' % rules.action)


func _bind(node: Node) -> void:
	var plain: Dictionary = {}
	for input: StringName in inputs:
		for action: StringName in inputs[input]:
			if action in _defined:
				plain[action] = input
	patterned = _driver._bind_patterns(_patterns(), plain, _known(node))
	has_patterns = not _patterns().is_empty()
	reads_directions = _object.get_pattern_controls() & _DIRECTIONS != 0
	for input: StringName in patterned:
		inputs.get_or_add(input, [])


func _take_file(node: Node) -> void:
	node._load_rules()
	if Engine.is_editor_hint() and not node.rules._mistakes():
		_object.load_rules(node.rules._bytes)
	patterned = _driver._bind_file(_InputMap.names(node._overrides))
	has_patterns = _object.get_pattern_controls() != 0
	reads_directions = _object.get_pattern_controls() & _DIRECTIONS != 0
	for input: StringName in patterned:
		inputs[input] = []


func _on_changed() -> void:
	changed.emit()
