extends RefCounted
# Decides which of a source's presses count for one node.

const _Controls := preload("controls.gd")
const _Router := preload("router.gd")
const _Source := preload("source.gd")
const _WHEEL: Array[int] = [
	MOUSE_BUTTON_WHEEL_UP,
	MOUSE_BUTTON_WHEEL_DOWN,
	MOUSE_BUTTON_WHEEL_LEFT,
	MOUSE_BUTTON_WHEEL_RIGHT
]

var source: _Source:
	set(value):
		if source:
			source.struck.disconnect(_on_struck)
			source.fell.disconnect(catch_up)
		source = value
		if source:
			source.struck.connect(_on_struck)
			source.fell.connect(catch_up)

var _node: Node
var _input: StringName
# Whether a press was taken and not yet released.
var _held: bool = false
# Whether the latest press was a turn of a wheel, which lets go by itself.
var _is_wheel: bool = false


static func is_running(node: Node) -> bool:
	return node.is_inside_tree() and node.can_process()


func _init(node: Node, input: StringName) -> void:
	_node = node
	_input = input


# Releases are read from the source, since their events can be lost to the UI or to a pause.
func catch_up() -> void:
	if _held and not source.down and is_running(_node):
		let_go()


func let_go() -> void:
	if _held:
		_held = false
		_node._on_device_release(_input, _is_wheel)


func _on_struck(event: InputEvent) -> void:
	if not _can_press() or _Controls.is_shut(_node.get_viewport()):
		return
	_is_wheel = event is InputEventMouseButton and event.button_index in _WHEEL
	_node._before_press()
	if event:
		_Router.of(_node.get_viewport()).ask(event, _on_answer)
	else:
		_on_answer("", false)


func _on_answer(refusal: String, is_mistake: bool) -> void:
	if refusal:
		_node._on_missed(_input, Forgive.CAUSE_TAKEN_BY_UI, refusal, is_mistake)
	elif _can_press():
		_held = true
		_node._on_device_press(_input)


func _can_press() -> bool:
	if is_running(_node):
		return true
	if _node.is_inside_tree() and _node.get_tree().paused:
		_node._on_missed(_input, Forgive.CAUSE_PAUSED, "The game was paused.", false)
	return false
