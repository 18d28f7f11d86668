extends Node
# Decides which of a viewport's events are for play. As the viewport's first child it gets each one
# last, when every other node has had its say.

# An event has come. Unless it was pushed into a viewport, no other node has seen it yet.
signal began(event: InputEvent)
# These three are a window's, for the viewports within it.
signal spared(event: InputEvent)
signal unhandled(event: InputEvent)
signal ended

const _Controls := preload("controls.gd")
const _Router := preload("router.gd")

# Each viewport's instance id, with its router.
static var _all: Dictionary = {}

# The router of the viewport's window, which may be this one.
var top: _Router = self

var _viewport: Viewport
var _id: int
# The window's latest event, until it has been dealt with.
var _current: InputEvent
# The questions that have no answer yet: an event and a callable each.
var _asked: Array[Array] = []
# Why the latest event was not for play, if it was for a control.
var _reason: String = ""
var _is_mistake: bool = false
# Whether a click left the focus where it is, and not the game or a menu's keys.
var _is_focus_left_over: bool = false
# A viewport that gets no events takes its window's.
var _has_events: bool = false


static func of(viewport: Viewport) -> _Router:
	if viewport.get_instance_id() not in _all:
		_Router.new()._start(viewport)
	return _all[viewport.get_instance_id()]


# Calls `answer` with why the event is not for play and whether that is a mistake, or with no text.
func ask(event: InputEvent, answer: Callable) -> void:
	if _asked.is_empty():
		_reason = ""
		_end.call_deferred()
	_asked.append([event, answer])


# The viewport has a new place in the tree.
func move() -> void:
	_has_events = not _Controls.is_cut_off(_viewport)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_all.erase(_id)


func _input(event: InputEvent) -> void:
	_has_events = true
	if not event.is_action_type():
		return
	if not _is_same(event, top._current):
		began.emit(event)
	var focus: Control = _viewport.gui_get_focus_owner()
	var is_spared: bool = false
	if event is InputEventMouseButton:
		var hovered: Control = _viewport.gui_get_hovered_control()
		_is_focus_left_over = _is_focus_left_over or focus and focus == hovered
		var worked: Control = _Controls.find_working(hovered)
		is_spared = not worked and _Controls.stops_clicks(hovered)
		_blame('The click was on "%s".', worked, false)
	elif not _is_for_focus(event):
		is_spared = focus and _is_focus_left_over and _Controls.swallows(focus, event)
	# The UI is about to swallow an event that was not meant for it.
	if is_spared:
		_accept(event)
		spared.emit(event)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_type() and not _is_for_focus(event):
		_accept(event)
		unhandled.emit(event)


func _start(viewport: Viewport) -> void:
	_viewport = viewport
	_id = viewport.get_instance_id()
	_all[_id] = self
	process_mode = PROCESS_MODE_ALWAYS
	viewport.gui_focus_changed.connect(_on_focus_changed)
	if viewport is Window:
		viewport.window_input.connect(_on_window_input)
	else:
		top = of(viewport.get_window())
		top.spared.connect(_accept)
		top.unhandled.connect(_on_unhandled_above)
		top.ended.connect(_end)
	_attach.call_deferred()


func _attach() -> void:
	if is_instance_valid(_viewport):
		_viewport.add_child(self, false, INTERNAL_MODE_FRONT)
	else:
		queue_free()


func _on_window_input(event: InputEvent) -> void:
	_end()
	if event.is_action_type():
		_current = event
		set_deferred(&"_current", null)
		began.emit(event)


func _on_unhandled_above(event: InputEvent) -> void:
	if not _has_events:
		_accept(event)


func _on_focus_changed(control: Control) -> void:
	var event: InputEvent = top._current
	if event is InputEventMouseButton:
		var hovered: Control = _viewport.gui_get_hovered_control()
		_is_focus_left_over = hovered and (control == hovered or control.is_ancestor_of(hovered))
	else:
		_is_focus_left_over = _is_focus_left_over and event and _Controls.moves_focus(event)


# Whether the event is typed, or works the control that has the focus. A control does not always
# mark such an event as handled.
func _is_for_focus(event: InputEvent) -> bool:
	var focus: Control = _viewport.gui_get_focus_owner()
	if not focus:
		return top != self and top._is_for_focus(event)
	if event is InputEventKey and _Controls.takes_text(focus):
		return _blame('The press was typed into "%s".', focus, false)
	if _is_focus_left_over:
		return false
	if focus is BaseButton and not focus.disabled and event.is_action(&"ui_accept", true):
		var advice: String = " If it is not in a menu, call its `release_focus()`."
		return _blame('The press worked "%s", which has the focus.' + advice, focus, true)
	return false


func _blame(text: String, control: Control, is_mistake: bool) -> bool:
	if control:
		_reason = text % control.name
		_is_mistake = is_mistake
	return true


func _accept(event: InputEvent) -> void:
	var all: Array[Array] = _asked
	_asked = []
	var answers: Array[Callable] = []
	for question: Array in all:
		if _is_same(event, question[0]):
			answers.append(question[1])
		else:
			_asked.append(question)
	for answer: Callable in answers:
		if answer.is_valid():
			answer.call("", false)


# The event is over, so what has no answer was not for play.
func _end() -> void:
	ended.emit()
	var all: Array[Array] = _asked
	_asked = []
	var judge: _Router = self if _reason else top
	var text: String = judge._reason
	if all and not text and is_instance_valid(_viewport) and top._viewport.is_input_handled():
		text = "A script or a control handled the press."
	for question: Array in all if text else []:
		if question[1].is_valid():
			question[1].call(text, judge._reason and judge._is_mistake)
	_reason = ""


# A viewport gets its own copy of a mouse's event.
static func _is_same(event: InputEvent, other: InputEvent) -> bool:
	if event == other or not other:
		return event == other
	var is_alike: bool = event.get_class() == other.get_class() and event.is_match(other)
	return is_alike and event.is_pressed() == other.is_pressed()
