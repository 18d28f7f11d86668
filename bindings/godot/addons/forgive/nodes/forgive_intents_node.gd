@tool
@icon("../icons/intents.svg")
class_name ForgiveIntentsNode
extends ForgiveNode
## Buffers attacks, dodges and other abilities until the game's tags make them legal.
##
## Give it a [ForgiveAction] for each, or [member ForgiveNode.rules]. Start the ability in a handler
## of [signal consumed], and keep the tags current with a [ForgiveTagNode],
## [method ForgiveNode.set_tag] or [method set_tag_for]. An action with a length is a move, which
## can be part of a chain. One with [member ForgiveAction.patterns] can be a double tap, a charge or
## a motion.

## Emitted when a request is consumed. Tags that a handler sets apply to the next request.
signal consumed(intent: ForgiveIntent)
## Emitted for a press of an action's input, just before it takes its aim: the moment for
## [method set_aim]. An action with patterns has no such moment.
signal pressed(action: StringName)
## Emitted when a request runs out of time.
signal expired(action: StringName)

const _Animator := preload("../animation/animator.gd")
const _Roster := preload("roster.gd")
const _DEFAULT_STICK: Array[StringName] = [&"ui_left", &"ui_right", &"ui_up", &"ui_down"]

## The rules of each action. When an action leaves the list, its requests are cancelled.
@export var actions: Array[ForgiveAction] = []:
	set(value):
		actions = value
		_configure()
## Whether the node consumes every legal request each tick. Turn it off to call
## [method try_consume] or [method try_consume_next] yourself.
@export var auto_consume: bool = true:
	set(value):
		auto_consume = value
		_driver.auto_consume = value
## The [AnimationPlayer], [AnimationTree] or animated sprite that shows the moves. A move ends when
## its animation does, or is replaced. That is [member ForgiveAction.animation], or else the one
## with the move's name. Your handler of [signal consumed] plays it.
@export var animator: Node:
	set(value):
		animator = value
		_animator = _Animator.new(value) if is_instance_valid(value) else null
		_configure()
## The tags that go off whenever a move starts, such as "hit" for a cancel on hit.
@export var move_tags: Array[StringName] = []:
	set(value):
		move_tags = value
		_configure()
## The times of the patterns, and how the stick is read. Without it they have their defaults.
@export var controls: ForgiveControls:
	set(value):
		controls = value
		_configure()

@export_group("Stick", "stick_")
## The Input Map action that is left for the patterns. If it is empty, that is
## [code]ui_left[/code].
@export var stick_left: StringName = &"":
	set(value):
		stick_left = value
		_configure()
## The Input Map action that is right for the patterns. If it is empty, that is
## [code]ui_right[/code].
@export var stick_right: StringName = &"":
	set(value):
		stick_right = value
		_configure()
## The Input Map action that is up for the patterns. If it is empty, that is
## [code]ui_up[/code].
@export var stick_up: StringName = &"":
	set(value):
		stick_up = value
		_configure()
## The Input Map action that is down for the patterns. If it is empty, that is
## [code]ui_down[/code].
@export var stick_down: StringName = &"":
	set(value):
		stick_down = value
		_configure()

## The object behind the node, for its telemetry and for [method ForgiveIntents.begin]. It runs on
## [member ForgiveNode.now].
var intents: ForgiveIntents = _object
## Whether forward, the 6 of a pattern, is left on the screen. Set it when the character turns.
var facing_left: bool:
	get:
		return _driver._is_facing_left()
	set(value):
		_driver._face_left(value)

var _roster: _Roster = _create_roster()
var _animator: _Animator


func _validate_property(property: Dictionary) -> void:
	var kind: StringName = &"inputs" if property.name.begins_with("stick_") else &""
	_Names.offer(property, {property.name: kind} if kind else {"move_tags": &"tags"})


## Takes the oldest request for [param action] if it is legal now, and otherwise returns null.
func try_consume(action: StringName) -> ForgiveIntent:
	_read_tags()
	return _announce(_driver._ask(action))


## Takes the legal request with the highest priority, and of those the oldest; or null.
func try_consume_next() -> ForgiveIntent:
	_read_tags()
	return _announce(_driver._ask(null))


## A sentence that says why the action's oldest request is waiting, or else why its latest press was
## lost. It is empty if the latest was consumed, or there was none. Without an [param action], it is
## about the one that was pressed last.
func explain(action: StringName = &"") -> String:
	if not action and _missed:
		return _missed.values().back()
	return _missed[action] if action in _missed else _driver._explain(action)


## A sentence that says why one of the action's [member ForgiveAction.patterns] did or did not come
## out, at the latest input that could have ended it. It is empty if there is no such input.
func explain_pattern(action: StringName, index: int = 0) -> String:
	return _driver._explain_pattern(action, index)


## Presses an action's button from code. The other actions on that button are candidates too.
func request(action: StringName) -> void:
	_missed.clear()
	_driver._press(action, true, _frame())


## Releases an action's button from code.
func release(action: StringName) -> void:
	_driver._press(action, false, _frame())


## Gives an input's level from code, in place of a device. [param input] is a name that the actions
## use: an Input Map action, or a button of a pattern. Only a change is a press or a release, and
## the level is part of [member ForgiveNode.state].
func set_button(input: StringName, down: bool) -> void:
	if input not in _roster.inputs:
		var known: Array = _roster.inputs.keys()
		_driver._complain('`set_button`: "%s" is not among the inputs %s.' % [input, known])
	elif _driver._set_level(input, down):
		_on_input(input, down)


## Gives the patterns' stick from code, as [method Input.get_vector] would: from -1 to 1 on each
## axis, with right and down positive.
func set_stick(stick: Vector2) -> void:
	_driver._set_stick(stick, 0)


## Takes a frame of a [ForgiveClient] or a [ForgiveGate], whose actions have the names of this
## node's inputs. Call it before each [method ForgiveNode.advance]. The action [param stick] is the
## stick, with values from -127 to 127 and up positive.
func feed_frame(frame: ForgiveFrameInputs, stick: StringName = &"stick") -> void:
	_driver._feed_frame(frame, stick)
	for input: ForgiveInput in frame.get_inputs() if frame else []:
		var is_plain: bool = (
			input.action in _roster.inputs and input.action not in _roster.patterned
		)
		if is_plain and input.state in [Forgive.PRESSED, Forgive.RELEASED]:
			_on_input(input.action, input.state == Forgive.PRESSED)


## The running move, or an empty name. [method ForgiveIntents.get_move] has its time.
func get_move() -> StringName:
	return _driver._get_move()


## The animation that goes with an action: its [member ForgiveAction.animation], or else its name.
func get_animation(action: StringName) -> StringName:
	return _roster.animations.get(action, action)


## Ends the running move and breaks its chain, as when the character is hit.
func end_move() -> void:
	intents.end_move(now)
	_tags_changed.emit()


## The seconds that are left of an action's cooldown, for an icon.
func get_cooldown_left(action: StringName) -> float:
	var left: Variant = intents.get_cooldown_left(action)
	return 0.0 if left == null else to_seconds(left)


## Cancels one action's waiting requests.
func cancel(action: StringName, reason: int = Forgive.REASON_GAME) -> void:
	_driver._cancel(action, reason)


## Sets what requests carry from now on. [param direction] is a [Vector2] or a [Vector3]. The
## target may be freed at any time; [method ForgiveIntent.get_target] then returns null.
func set_aim(direction: Variant, target: Variant = null, value: float = 0.0) -> void:
	_driver._set_aim(direction, target, value)


## Turns a tag on for [param seconds], as for a stun or a combo window.
func set_tag_for(tag: StringName, seconds: float) -> void:
	_driver._set_tag_for(tag, to_units(seconds))
	_tags_changed.emit()


## The seconds until a tag from [method set_tag_for] goes off, for a cooldown's display. It is 0 if
## the tag is off, or on until further notice.
func get_tag_time_left(tag: StringName) -> float:
	var left: Variant = intents.get_tag_time_left(tag)
	return 0.0 if left == null else to_seconds(left)


func _create_roster() -> _Roster:
	var roster: _Roster = _Roster.new(_driver)
	roster.changed.connect(_configure)
	_listener.stick_moved.connect(_driver._set_stick)
	return roster


func _configure() -> void:
	_driver._watch(actions, actions.duplicate())
	_roster.configure(self)
	_driver.is_watched = _animator != null or not _tags_changed.get_connections().is_empty()
	var stick: Array = [stick_left, stick_right, stick_up, stick_down]
	for index: int in stick.size():
		stick[index] = stick[index] if stick[index] else _DEFAULT_STICK[index]
	_listener.listen_to(_roster.inputs.keys(), stick if _roster.has_patterns else [])
	super()


func _names(kind: StringName) -> Array:
	if kind == &"animations":
		return _animator.list() if _animator else []
	return (
		rules._read()[kind]
		if rules
		else _roster.names(kind) + (move_tags if kind == &"tags" else [])
	)


func _is_for_intents() -> bool:
	return true


func _faults() -> PackedStringArray:
	return _roster.faults(self)


func _doubts() -> PackedStringArray:
	var has_stick: bool = stick_left or stick_right or stick_up or stick_down
	if has_stick or not listening or not _roster.reads_directions:
		return []
	var advice: String = "Set `stick_left` and the other three to your movement actions."
	return ["Its patterns have directions, which it reads from `ui_left` and its like. " + advice]


func _consume() -> void:
	if _animator and auto_tick and _animator.has_ended(intents.get_move(), _roster.animations):
		intents.end_move(now)
	if auto_consume and try_consume_next():
		# Counted first, so that a handler which requests again cannot keep this going.
		for _request: int in intents.get_pending().size():
			if not try_consume_next():
				break
	_tags_changed.emit()


func _announce(intent: ForgiveIntent) -> ForgiveIntent:
	if intent:
		_tags_changed.emit()
		consumed.emit(intent)
		if _animator:
			_animator.has_ended(intents.get_move(), _roster.animations)
	return intent


func _actions_of(input: StringName) -> Array:
	var plain: Array = _roster.inputs.get(input, [])
	return plain if plain else [input]


func _route(input: StringName, down: bool) -> void:
	var plain: Array = _roster.inputs.get(input, [])
	if down:
		_missed.clear()
		for action: StringName in plain:
			pressed.emit(action)
	if input in _roster.patterned:
		_driver._press_button(input, down)
	elif plain:
		_driver._press(plain[0], down, _frame())


func _on_expired(action: StringName) -> void:
	expired.emit(action)
