extends RefCounted
# The level of one input, whatever the UI does with its events.

signal rose(by_event: bool)
signal fell
signal moved

var down: bool = false
# From 0 to 1, without a dead zone.
var strength: float = 0.0
# Whether a node has taken a press that the source has not seen. It is released at the next look.
var owes_release: bool = false
var last_event: InputEvent


func watch(window: Window) -> void:
	if not window.window_input.is_connected(see):
		window.window_input.connect(see)


# Whether the event says that the input is pressed.
func is_press(_event: InputEvent) -> bool:
	return false


# Hears of an event. The same event may come more than once.
func see(event: InputEvent) -> void:
	last_event = event
	if event.is_action_type():
		_follow(event)


# The releases may never come, as the window has lost the focus.
func forget() -> void:
	pass


func _follow(_event: InputEvent) -> void:
	pass


func _settle(is_down: bool, new_strength: float, by_event: bool) -> void:
	if new_strength != strength:
		strength = new_strength
		moved.emit()
	if is_down != down or owes_release and not is_down:
		owes_release = false
		down = is_down
		if down:
			rose.emit(by_event)
		else:
			fell.emit()
