extends RefCounted
# The level of one input, whatever the UI does with its events.

# A press. It has no event if a script called Input.action_press.
signal struck(event: InputEvent)
signal fell
signal moved

# How far under its dead zone a trigger must go to be released, so that a tremble is no press.
const _PLAY: float = 0.1

var down: bool = false
# From 0 to 1, without a dead zone.
var strength: float = 0.0

# Input knows nothing of an event that was pushed into a viewport. It is released at the next look.
var _owes_release: bool = false


func see(event: InputEvent) -> void:
	var was_down: bool = down
	_follow(event)
	# A trigger or a stick, real or on the screen, says "pressed" for each movement.
	var repeats: bool = event is InputEventJoypadMotion or event is InputEventAction
	if _is_press(event) and not (repeats and was_down):
		_owes_release = not down
		struck.emit(event)
	elif down and not was_down:
		struck.emit(null)


# The releases may never come, as the window has lost the focus.
func forget() -> void:
	pass


func _is_press(_event: InputEvent) -> bool:
	return false


func _follow(_event: InputEvent) -> void:
	pass


func _dead_zone() -> float:
	return 0.5


func _settle(is_down: bool, new_strength: float) -> void:
	if new_strength != strength:
		strength = new_strength
		moved.emit()
	if down and not is_down and strength > 0.0:
		is_down = strength > maxf(_dead_zone() - _PLAY, _dead_zone() / 2.0)
	var falls: bool = not is_down and (down or _owes_release)
	down = is_down
	if falls:
		_owes_release = false
		fell.emit()
