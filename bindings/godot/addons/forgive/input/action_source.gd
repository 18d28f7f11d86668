extends "source.gd"
# An Input Map action on every device, read from Input. All nodes share one for each action, so that
# a tick costs them nothing.

# Each action, with the instance id of its source.
static var _shared: Dictionary = {}

var _action: StringName
# The physics frame in which Input reports the latest press that was told as "just pressed".
var _told_for: int


static func find(action: StringName) -> RefCounted:
	return instance_from_id(_shared.get(action, 0)) as RefCounted


func _init(action: StringName, tree: SceneTree) -> void:
	_action = action
	_shared[action] = get_instance_id()
	_read()
	_told_for = Engine.get_physics_frames() + 1
	tree.physics_frame.connect(_on_tick)


func _is_press(event: InputEvent) -> bool:
	return InputMap.has_action(_action) and event.is_action_pressed(_action)


func _follow(_event: InputEvent) -> void:
	_read()


func _dead_zone() -> float:
	return InputMap.action_get_deadzone(_action)


func _on_tick() -> void:
	# A script may have pressed and released it since the last look.
	var is_new: bool = Engine.get_physics_frames() > _told_for and _is_just_pressed()
	if is_new:
		_settle(false, 0.0)
		down = true
		_strike()
	var was_down: bool = down
	_read()
	if down and not was_down:
		_strike()


# A key that goes to another of the game's windows makes no event in this one.
func _strike() -> void:
	for window: int in DisplayServer.get_window_list():
		if window != DisplayServer.MAIN_WINDOW_ID and DisplayServer.window_is_focused(window):
			return
	struck.emit(null)


func _read() -> void:
	if not InputMap.has_action(_action):
		_settle(false, 0.0)
		return
	var is_down: bool = Input.is_action_pressed(_action)
	if is_down and not (down and strength >= _dead_zone()):
		var is_reported: bool = Engine.is_in_physics_frame() and _is_just_pressed()
		_told_for = Engine.get_physics_frames() + (0 if is_reported else 1)
	_settle(is_down, Input.get_action_raw_strength(_action))


func _is_just_pressed() -> bool:
	return InputMap.has_action(_action) and Input.is_action_just_pressed(_action)
