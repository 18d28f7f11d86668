@tool
extends RefCounted
# Brings one node its presses and its stick from the devices.

# `opposed` has both keys of each axis that has both down.
signal stick_moved(stick: Vector2, opposed: int)

const _ActionSource := preload("action_source.gd")
const _Binding := preload("binding.gd")
const _EventSource := preload("event_source.gd")
const _InputMap := preload("input_map.gd")
const _Router := preload("router.gd")
const _Source := preload("source.gd")

var _node: Node
var _buttons: Array = []
# Left, right, up and down, or none.
var _directions: Array = []
# Each button, with its binding.
var _bindings: Dictionary = {}
# Each input's keys and device, with their source.
var _sources: Dictionary = {}
var _stick: Array[_Source] = []


func _init(node: Node) -> void:
	_node = node


func listen_to(buttons: Array, directions: Array) -> void:
	_buttons = buttons
	_directions = directions
	refresh()


func enter_tree() -> void:
	_Router.of(_node.get_viewport()).move()
	refresh()


# Follows the node's settings. A binding whose source stays keeps its button held.
func refresh() -> void:
	if not _node.is_inside_tree() or Engine.is_editor_hint():
		return
	if OS.get_thread_caller_id() != OS.get_main_thread_id():
		refresh.call_deferred()
		return
	var is_on: bool = _node.listening
	var before: Dictionary = _sources
	_sources = {}
	for input: StringName in _bindings.keys():
		if not is_on or input not in _buttons:
			var binding: _Binding = _bindings[input]
			_bindings.erase(input)
			binding.let_go()
	for input: StringName in _buttons if is_on else []:
		if input not in _bindings:
			_bindings[input] = _Binding.new(_node, input)
		_bindings[input].source = _source(input, before)
	_follow_stick(_directions.map(_source.bind(before)) if is_on else [])
	catch_up()


func faults() -> PackedStringArray:
	return _InputMap.faults(_buttons + _directions if _node.listening else [], _node._overrides)


func catch_up() -> void:
	for binding: _Binding in _bindings.values():
		binding.catch_up()
	if _stick:
		_on_stick_moved()


func lose_focus() -> void:
	for binding: _Binding in _bindings.values():
		binding.let_go()
	for source: _Source in _sources.values():
		source.forget()


func _source(input: StringName, before: Dictionary) -> _Source:
	var keys: Variant = _InputMap.keys(input, _node._overrides)
	var id: Array = [[] if keys == null else keys, _node.device]
	if id not in _sources:
		_sources[id] = before[id] if id in before else _new_source(id[0], id[1])
		var router: _Router = _Router.of(_node.get_viewport())
		for began: Signal in [router.began, router.top.began]:
			if not began.is_connected(_sources[id].see):
				began.connect(_sources[id].see)
	return _sources[id]


func _new_source(keys: Variant, device: int) -> _Source:
	if keys is Array or device != _EventSource.ANY_DEVICE:
		return _EventSource.new(keys, device)
	var shared: _Source = _ActionSource.find(keys)
	return shared if shared else _ActionSource.new(keys, _node.get_tree())


func _follow_stick(sources: Array) -> void:
	if sources == _stick:
		return
	for source: _Source in _stick:
		source.moved.disconnect(_on_stick_moved)
	_stick.assign(sources)
	for source: _Source in _stick:
		source.moved.connect(_on_stick_moved, CONNECT_REFERENCE_COUNTED)
	_on_stick_moved()


func _on_stick_moved() -> void:
	if not _Binding.is_running(_node):
		return
	var stick: Vector2 = Vector2.ZERO
	var opposed: int = 0
	if _stick:
		if minf(_stick[0].strength, _stick[1].strength) == 1.0:
			opposed |= Forgive.KEY_LEFT | Forgive.KEY_RIGHT
		if minf(_stick[2].strength, _stick[3].strength) == 1.0:
			opposed |= Forgive.KEY_UP | Forgive.KEY_DOWN
		stick.x = _stick[1].strength - _stick[0].strength
		stick.y = _stick[3].strength - _stick[2].strength
	stick_moved.emit(stick, opposed)
