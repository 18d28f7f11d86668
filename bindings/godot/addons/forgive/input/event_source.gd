extends "source.gd"
# An input on one device, or with keys of its own. Input cannot tell those, so it follows events.

const ANY_DEVICE: int = -1
const KEYBOARD: int = -2

# An Input Map action, or an array of events.
var _keys: Variant
var _device: int
# The strength of each key, button and axis that is not at rest, by the pad and the control.
var _levels: Dictionary = {}


func _init(keys: Variant, device: int) -> void:
	_keys = keys
	_device = device
	Input.joy_connection_changed.connect(_on_connection)


func forget() -> void:
	_levels.clear()
	_add_up()


func _is_press(event: InputEvent) -> bool:
	return not event.is_echo() and _strengths(event).values().any(_is_past_dead_zone)


func _dead_zone() -> float:
	return InputMap.action_get_deadzone(_keys) if _is_mapped() else super()


func _follow(event: InputEvent) -> void:
	if not event.is_echo():
		_levels.merge(_strengths(event), true)
		_add_up()


func _on_connection(pad: int, _connected: bool) -> void:
	for control: Array in _levels.keys():
		if control[0] == pad:
			_levels.erase(control)
	_add_up()


func _add_up() -> void:
	var most: float = 0.0 if _levels.is_empty() else _levels.values().max()
	_settle(_is_past_dead_zone(most), most)


func _is_past_dead_zone(level: float) -> bool:
	return level > 0.0 and level >= _dead_zone()


func _is_mapped() -> bool:
	return _keys is not Array and InputMap.has_action(_keys)


# What the event says of each of the input's controls.
func _strengths(event: InputEvent) -> Dictionary:
	var found: Dictionary = {}
	var is_pad: bool = event is InputEventJoypadButton or event is InputEventJoypadMotion
	var device: int = event.device if is_pad or event is InputEventAction else KEYBOARD
	if _device != ANY_DEVICE and _device != device:
		return found
	if event is InputEventAction:
		if _keys is not Array and event.action == _keys:
			found[[device, null]] = event.strength if event.pressed else 0.0
		return found
	var controls: Array = InputMap.action_get_events(_keys) if _is_mapped() else []
	for control: InputEvent in _keys if _keys is Array else controls:
		# The node's pad takes the place of the one that the control names.
		var is_other_pad: bool = is_pad and _device < 0 and control.device not in [-1, device]
		if control.is_match(event, false) and not is_other_pad:
			found[[device, control]] = _strength(control, event)
	return found


static func _strength(control: InputEvent, event: InputEvent) -> float:
	if control is InputEventJoypadMotion:
		return maxf(event.axis_value * (-1.0 if control.axis_value < 0.0 else 1.0), 0.0)
	if control is InputEventWithModifiers:
		if control.get_modifiers_mask() & ~event.get_modifiers_mask():
			return 0.0
	return 1.0 if event.is_pressed() else 0.0
