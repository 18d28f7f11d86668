extends RefCounted
# Decides which of a source's presses count for one node.

signal pressed(input: StringName)
signal released(input: StringName)
# The input went down, and no unhandled event told the node.
signal missed(input: StringName, cause: int, text: String, is_mistake: bool)

const _Source := preload("source.gd")

var source: _Source:
	set(value):
		if source:
			source.rose.disconnect(_on_rose)
			source.fell.disconnect(catch_up)
		source = value
		if source:
			source.rose.connect(_on_rose)
			source.fell.connect(catch_up)

var _node: Node
var _input: StringName
# Whether a press was taken and not yet released.
var _held: bool = false
# Whether the source has gone down, and no event has been taken for that.
var _is_fresh: bool = false
var _unanswered: int = 0


static func is_running(node: Node) -> bool:
	return node.is_inside_tree() and node.can_process()


# A game that has cut the node off from events has lost no press.
static func wants_events(node: Node) -> bool:
	var viewport: Viewport = node.get_viewport()
	while viewport is SubViewport and not viewport.gui_disable_input:
		viewport = viewport.get_parent().get_viewport()
	return node.is_processing_unhandled_input() and not viewport.gui_disable_input


func _init(node: Node, input: StringName) -> void:
	_node = node
	_input = input


func take(event: InputEvent) -> void:
	if not source.is_press(event) or not is_running(_node):
		return
	# A focused button acts on "ui_accept" without marking it as handled.
	var button: BaseButton = _focus_owner() as BaseButton
	if button and not button.disabled and event.is_action(&"ui_accept", true):
		return
	# A trigger or a stick, real or on the screen, says "pressed" for each movement.
	var repeats: bool = event is InputEventJoypadMotion or event is InputEventAction
	if repeats and source.down and not _is_fresh:
		return
	# Input knows nothing of an event that was pushed into a viewport.
	source.owes_release = not source.down
	_unanswered = maxi(_unanswered - 1, 0)
	_press()


# Releases are read from the source, since their events can be lost to the UI or to a pause.
func catch_up() -> void:
	if not source.down and is_running(_node):
		let_go()


func let_go() -> void:
	if _held:
		_held = false
		released.emit(_input)


func _focus_owner() -> Control:
	var control: Control = _node.get_viewport().gui_get_focus_owner()
	return control if control else _node.get_window().gui_get_focus_owner()


func _press() -> void:
	_is_fresh = false
	_held = true
	pressed.emit(_input)


func _on_rose(by_event: bool) -> void:
	_is_fresh = is_running(_node)
	if _is_fresh and _node.poll_input:
		_press()
	elif _is_fresh and wants_events(_node):
		_unanswered += 1
		# The control may give the focus up as it handles the event.
		var is_click: bool = source.last_event is InputEventMouse
		var control: Control = null if is_click else _focus_owner()
		var takes_text: bool = control and control.has_method(&"insert_text_at_caret")
		_look_back.call_deferred(by_event, is_click, control.name if control else &"", takes_text)


func _look_back(by_event: bool, is_click: bool, focused: StringName, takes_text: bool) -> void:
	if _unanswered == 0:
		return
	_unanswered -= 1
	var text: String = "No event came with the press, as with Input.action_press."
	if not by_event:
		missed.emit(_input, Forgive.CAUSE_NO_EVENT, text + " Turn `poll_input` on.", true)
		return
	_is_fresh = false
	text = "The UI or a script took the press. Turn `poll_input` on to get it anyway."
	if is_click:
		text = "A control under the mouse took the press."
		text += " Set its `mouse_filter` to Ignore, or turn `poll_input` on."
	elif focused:
		text = 'The UI took the press, while "%s" had the focus.' % focused
		text += "" if takes_text else " Set its `focus_mode` to None, or turn `poll_input` on."
	missed.emit(_input, Forgive.CAUSE_TAKEN_BY_UI, text, not takes_text)
