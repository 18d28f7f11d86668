@tool
@icon("../icons/jump.svg")
class_name ForgiveJumpNode
extends ForgiveNode
## A jump buffer and coyote time for any body.
##
## Add it as a child of a [CharacterBody2D] or a [CharacterBody3D], and ask it where the body's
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
## How long a press waits for a chance to jump.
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
		_pass_on(jump, &"air_jumps", value if value >= 0 else Forgive.UNLIMITED)
## Wall jumps per landing; -1 is unlimited.
@export_range(-1, 5, 1, "or_greater") var wall_jumps: int = 0:
	set(value):
		wall_jumps = value
		_pass_on(jump, &"wall_jumps", value if value >= 0 else Forgive.UNLIMITED)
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
		_pass_on(jump, &"drop_on_release", value)
## Whether the node calls [method try_consume] itself each tick, for a body that jumps in a handler
## of [signal jumped].
@export var auto_consume: bool = false:
	set(value):
		auto_consume = value
		_pass_on(_driver, &"auto_consume", value)
## The body to read, if it is not the parent.
@export var body: Node:
	set(value):
		body = value
		if _driver:
			_driver._set_body(body if is_instance_valid(body) else null)
		update_configuration_warnings()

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


## Takes the request if a jump is possible now, and otherwise returns null. Call it each physics
## tick, and jump whenever it returns a result.
func try_consume() -> ForgiveJumpResult:
	var result: ForgiveJumpResult = _driver._ask_jump(true)
	if result:
		jumped.emit(result)
	return result


## What [method try_consume] would return, without spending anything.
func peek() -> ForgiveJumpResult:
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


## Reports the ground, for a rigid body, a ray cast or your own collision. From the first call on,
## the node reads no floor from its body. A report holds until the next, or until
## [method ForgiveNode.reset].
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
	jump.set_blocked(blocked, now)


## Hints that the body is about to land, so that a press waits for the ground instead of taking an
## air jump.
func set_landing_soon(landing_soon: bool) -> void:
	jump.set_landing_soon(landing_soon, now)


## Starts coyote time without a contact, as after a dash.
func grant() -> void:
	jump.grant(now)


## Leaves the ground with no coyote time, as from a spring or a knockback.
func revoke() -> void:
	jump.revoke(now)


# A rigid body's _integrate_forces and the physics' signals come before any node's tick.
func _catch_up() -> void:
	if Engine.is_in_physics_frame() and is_physics_processing() and can_process():
		_driver._catch_up(get_physics_process_delta_time(), Engine.get_physics_frames())


# Returns what the object has taken.
func _set_seconds(setting: StringName, seconds: float) -> float:
	if not jump:
		return seconds
	jump.set(setting, to_units(seconds))
	return to_seconds(jump.get(setting))


func _start_late() -> void:
	super()
	jump = _object
	_set_again([&"buffer_window", &"coyote_window", &"wall_window", &"hold_limit", &"body"])
	_set_again([&"air_jumps", &"wall_jumps", &"drop_on_release", &"auto_consume"])


func _configure() -> void:
	_listener.listen_to([action], [])
	super()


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


func _route(_input_name: StringName, down: bool) -> void:
	if down:
		request()
	else:
		release()


func _on_expired(_action: StringName) -> void:
	expired.emit()
