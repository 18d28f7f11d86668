@tool
@icon("../icons/jump.svg")
class_name ForgiveJumpNode
extends ForgiveNode
## A jump buffer and coyote time for any body.
##
## Add it as a child of a [CharacterBody2D] or a [CharacterBody3D], and query it where the body's
## script would check the button:
## [codeblock]
## if $ForgiveJumpNode.try_consume():
##     velocity.y = JUMP_VELOCITY
## [/codeblock]
## It reads the body's floor, wall and platform, and never moves the body. For any other kind of
## body, call [method set_grounded].

## Emitted when a request is consumed.
signal jumped(result: ForgiveJumpResult)
## Emitted when the button goes up: the moment to cut a jump short.
signal released
## Emitted when a request runs out of time.
signal expired

## The Input Map action that requests a jump.
@export var action: StringName = &"ui_accept":
	set(value):
		action = value
		_configure()
## How long a press waits until a jump is possible.
@export_range(0.0, 0.5, 0.001, "or_greater", "suffix:s") var buffer_window: float = 0.1:
	set(value):
		buffer_window = _set_seconds(&"buffer_window", value)
## How long after the ledge a jump is still allowed.
@export_range(0.0, 0.5, 0.001, "or_greater", "suffix:s") var coyote_window: float = 0.1:
	set(value):
		coyote_window = _set_seconds(&"coyote_window", value)
## Air jumps per landing; -1 is unlimited.
@export_range(-1, 5, 1, "or_greater") var air_jumps: int = 0:
	set(value):
		air_jumps = value
		jump.air_jumps = value if value >= 0 else Forgive.UNLIMITED
## Wall jumps per landing; -1 is unlimited.
@export_range(-1, 5, 1, "or_greater") var wall_jumps: int = 0:
	set(value):
		wall_jumps = value
		jump.wall_jumps = value if value >= 0 else Forgive.UNLIMITED
## How long after leaving a wall a wall jump is still allowed.
@export_range(0.0, 0.5, 0.001, "or_greater", "suffix:s") var wall_window: float = 0.1:
	set(value):
		wall_window = _set_seconds(&"wall_window", value)
## How long, from the press, holding the button keeps the request alive.
@export_range(0.0, 1.0, 0.001, "or_greater", "suffix:s") var hold_limit: float = 0.0:
	set(value):
		hold_limit = _set_seconds(&"hold_limit", value)
## Whether releasing the button cancels the request.
@export var drop_on_release: bool = false:
	set(value):
		drop_on_release = value
		jump.drop_on_release = value
## Whether the node calls [method try_consume] itself each tick, for a body that jumps in a handler
## of [signal jumped].
@export var auto_consume: bool = false:
	set(value):
		auto_consume = value
		_driver.auto_consume = value
## The body to read, if it is not the parent.
@export var body: Node:
	set(value):
		body = value
		_driver._set_body(body if is_instance_valid(body) else null)
		update_configuration_warnings()
## How long after a jump the floor is ignored, unless the body leaves it first. Make it longer than
## a wind-up, or a second press would jump from the same floor.
@export_range(0.0, 0.5, 0.001, "or_greater", "suffix:s") var takeoff_guard: float = 0.1:
	set(value):
		takeoff_guard = _set_seconds(&"takeoff_guard", value)
## A press within this long of the button's last press or release is the bounce of a worn key.
@export_range(0.0, 0.1, 0.001, "or_greater", "suffix:s") var debounce: float = 0.0:
	set(value):
		debounce = _set_seconds(&"debounce", value)

@export_group("Tags")
## While any of these is on, the request waits. A tag may be this node's or one of
## [member tags_from], whose running move counts as a tag too.
@export var blocked_by: Array[StringName] = []:
	get:
		# The caller may be about to change it in place.
		_driver.is_due_a_check = true
		return _blocked_by
	set(value):
		_blocked_by = value
		_configure()
## While any of these is on, presses are ignored as by [method set_ignoring].
@export var dropped_by: Array[StringName] = []:
	get:
		_driver.is_due_a_check = true
		return _dropped_by
	set(value):
		_dropped_by = value
		_configure()
## The node whose tags it shares. By default that is a [ForgiveIntentsNode] beside it.
@export var tags_from: ForgiveIntentsNode:
	set(value):
		tags_from = value
		_configure()

## The object behind the node, for its telemetry and its rarer settings. It runs on
## [member ForgiveNode.now].
var jump: ForgiveJump = _object
## The normal of the wall that was touched last, as the body's kind of vector; null before any.
var wall_normal: Variant:
	get:
		return _driver._get_wall_normal()
	set(value):
		# An object could be freed before the library hands it back.
		_driver._set_wall_normal(null if typeof(value) == TYPE_OBJECT else value)

var _blocked_by: Array[StringName] = []
var _dropped_by: Array[StringName] = []
var _sharer: ForgiveIntentsNode


func _validate_property(property: Dictionary) -> void:
	_Names.offer(property, {"action": &"inputs", "blocked_by": &"gates", "dropped_by": &"gates"})


## Takes the request if a jump is possible now, and otherwise returns null. Call it each physics
## tick, and jump whenever it returns a result.
func try_consume() -> ForgiveJumpResult:
	if _reads_tags:
		_tags_wanted.emit()
	var result: ForgiveJumpResult = _driver._ask_jump(true)
	if result:
		jumped.emit(result)
	return result


## What [method try_consume] would return, without spending anything.
func peek() -> ForgiveJumpResult:
	_read_tags()
	return _driver._ask_jump(false)


## A sentence that says why the request is waiting, or else why the latest press was lost. It is
## empty if the latest made a jump, or there was none.
func explain() -> String:
	return _missed.get(&"", jump.explain())


## Presses the button from code.
func request() -> void:
	_missed.clear()
	_driver._press_jump(true, _frame())


## Releases the button from code.
func release() -> void:
	_driver._press_jump(false, _frame())
	released.emit()


## Gives the button's level from code. Only a change is a press or a release, and the level is part
## of [member ForgiveNode.state].
func set_button(down: bool) -> void:
	if _driver._set_level("", down):
		_on_input(action, down)


## Takes the presses and releases of [member action] in a frame of a [ForgiveClient] or a
## [ForgiveGate]. A button that the gate says is held again after a silence is no press.
func feed_frame(frame: ForgiveFrameInputs) -> void:
	for input: ForgiveInput in frame.get_inputs() if frame else []:
		if input.action == action and input.state in [Forgive.PRESSED, Forgive.RELEASED]:
			_on_input(action, input.state == Forgive.PRESSED)


## Adds a ladder, a rope or a ledge to the body's own floor. While it is on, the body is grounded.
func set_supported(on: bool) -> void:
	_catch_up()
	_driver._set_supported(on)


## Reports the ground, for a rigid body, a ray cast or your own collision. From the first call on,
## the node reads no floor from its body. A report holds until the next, or until
## [method ForgiveNode.reset]. For a ladder, see [method set_supported].
func set_grounded(grounded: bool) -> void:
	_catch_up()
	_driver._set_grounded(grounded)


## Reports a wall in the same way: 0 for none, or any number that names a side, such as -1 for left
## and 1 for right.
func set_wall(side: int) -> void:
	_catch_up()
	_driver._set_wall(side)


## The game's own "cannot jump". While it is set, the request waits and the windows run.
func set_blocked(blocked: bool) -> void:
	_driver._set_blocked(blocked)
	_gate()


## For a menu or a dialogue. While it is on, presses are dropped, and so is the one that ends it.
func set_ignoring(ignoring: bool) -> void:
	_driver._set_ignoring(ignoring)
	_gate()


## Whether a tag is on, here or in [member tags_from], or is that node's running move.
func has_tag(tag: StringName) -> bool:
	if tag and is_instance_valid(_sharer) and (_sharer.has_tag(tag) or _sharer.get_move() == tag):
		return true
	return super(tag)


## Turns one of the node's own tags on or off, for [member blocked_by] and [member dropped_by].
func set_tag(tag: StringName, on: bool) -> void:
	if is_node_ready() and tag not in _blocked_by and tag not in _dropped_by:
		_driver._warn('Neither `blocked_by` nor `dropped_by` has the tag "%s".' % tag)
	super(tag, on)


## Gives back the air jumps and the wall jumps, as for a crystal or a bounce off an enemy.
func refill() -> void:
	jump.set_air_jumps(jump.air_jumps)
	jump.set_wall_jumps(jump.wall_jumps)


## Hints that the body is about to land, so that a press waits for the ground instead of taking an
## air jump.
func set_landing_soon(landing_soon: bool) -> void:
	jump.set_landing_soon(landing_soon, now)


## Starts coyote time without a contact, as after a dash.
func grant() -> void:
	_driver._grant()


## Leaves the ground with no coyote time, as from a knockback. A character body that is launched
## upward needs no call.
func revoke() -> void:
	jump.revoke(now)


# A rigid body's _integrate_forces and the physics' signals come before any node's tick.
func _catch_up() -> void:
	if Engine.is_in_physics_frame() and is_physics_processing() and can_process():
		_driver._catch_up(get_physics_process_delta_time(), Engine.get_physics_frames())


# Returns what the object has taken.
func _set_seconds(setting: StringName, seconds: float) -> float:
	jump.set(setting, to_units(seconds))
	return to_seconds(jump.get(setting))


func _configure() -> void:
	_listener.listen_to([action], [])
	# A scene gives the other settings first.
	if is_inside_tree():
		_load_rules()
	if not Engine.is_editor_hint():
		_share_tags()
	super()


func _find_sharer() -> ForgiveIntentsNode:
	if is_instance_valid(tags_from):
		return tags_from
	for node: Node in get_parent().get_children() if get_parent() else []:
		if node is ForgiveIntentsNode:
			return node
	return null


func _share_tags() -> void:
	var had_rules: bool = _tags_changed.is_connected(_gate)
	if is_instance_valid(_sharer):
		_sharer._tags_changed.disconnect(_gate)
		_tags_wanted.disconnect(_sharer._read_tags)
	_sharer = _find_sharer() if _blocked_by or _dropped_by else null
	if _sharer:
		_sharer._tags_changed.connect(_gate)
		_sharer._driver.is_watched = true
		_want_tags(_sharer._read_tags)
	if not had_rules and (_blocked_by or _dropped_by):
		_tags_changed.connect(_gate)
	if _tags_changed.is_connected(_gate):
		_gate()


func _gate() -> void:
	_catch_up()
	_driver._gate(_blocked_by.filter(has_tag), _dropped_by.filter(has_tag))


func _names(kind: StringName) -> Array:
	return _blocked_by + _dropped_by if kind == &"tags" else []


func _faults() -> PackedStringArray:
	var found: Node = body if is_instance_valid(body) else get_parent()
	# A script may call set_grounded, so a running game complains only at a press.
	if not Engine.is_editor_hint() or not found or found.get_script():
		return []
	if found.is_class("CharacterBody2D") or found.is_class("CharacterBody3D"):
		return []
	return [
		(
			"It needs a CharacterBody2D or a CharacterBody3D, as its parent or in `body`."
			+ " For any other body, call `set_grounded` from that body's script."
		)
	]


func _consume() -> void:
	if auto_consume:
		try_consume()


# A wheel lets go at once, which would make each of its jumps a short hop.
func _on_device_release(input: StringName, is_wheel: bool) -> void:
	if is_wheel:
		_input_changed.emit(input, false)
	else:
		super(input, is_wheel)


func _route(_input_name: StringName, down: bool) -> void:
	if down:
		request()
	else:
		release()


func _on_expired(_action: StringName) -> void:
	expired.emit()
