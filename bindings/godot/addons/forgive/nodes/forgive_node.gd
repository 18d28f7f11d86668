@tool
class_name ForgiveNode
extends Node
## The clock, the input and the causes that [ForgiveJumpNode] and [ForgiveIntentsNode] share.
##
## The clock adds up physics steps, so it follows the physics rate and [member Engine.time_scale],
## and stands still while the node is paused. The node ticks before ordinary nodes do. A press
## counts from the first tick after it, and only if the UI left it unhandled or
## [member poll_input] is on. Losing the window's focus cancels the requests.

## Emitted for all that happens to a press that has become a request.
signal traced(event: ForgiveTraceEvent)
## Emitted once for each press that did not become an action, when its cause is certain. For a
## request that ran out of time, that is up to 0.2 s later.
signal lost(loss: ForgiveLoss)
# An input went down or up, for the overlay.
signal _input_changed(input: StringName, down: bool)

## The rate of [member now]. A tick at 30, 60, 120, 144 or 240 Hz is a whole number of these units.
const UNITS_PER_SECOND: int = 705_600_000
## A [member device] that stands for every pad, the keyboard and the mouse.
const DEVICE_ANY: int = _Listener._EventSource.ANY_DEVICE
## A [member device] that stands for the keyboard and the mouse.
const DEVICE_KEYBOARD: int = _Listener._EventSource.KEYBOARD

const _CaptureFile := preload("capture_file.gd")
const _Listener := preload("../input/listener.gd")
const _CAPTURE_SIZE: int = 1 << 20
const _PRIORITY: int = -1000
const _MAX_SECONDS: float = 1e9

@export_group("Input")
## Whether it takes presses from the devices. Turn it off for a character that code controls.
@export var listening: bool = true:
	set(value):
		listening = value
		_configure()
## Whether it takes its presses from [Input] instead of from unhandled events. It then sees
## [method Input.action_press], and also the presses that the UI takes.
@export var poll_input: bool = false
## The one pad to listen to, by its number from 0, or [constant DEVICE_KEYBOARD] (-2) or
## [constant DEVICE_ANY] (-1). A pad gets the action's buttons, whichever pad the Input Map names.
@export_range(-2, 7, 1, "or_greater") var device: int = DEVICE_ANY:
	set(value):
		device = value
		_configure()
## This node's own keys. Each key of the dictionary is the name of an input that the node uses. Its
## value is the Input Map action to read instead, or an [InputEvent], or an array of events.
## [codeblock]
## node.input_overrides[&"jump"] = &"second_player_jump"
## [/codeblock]
@export var input_overrides: Dictionary = {}:
	get:
		# The caller may be about to change it in place.
		_look_for_rebinding.call_deferred()
		return _overrides
	set(value):
		# The instances of a scene may be given one dictionary.
		_overrides = value.duplicate()
		_configure()

@export_group("Time")
## Whether a pause cancels the waiting requests. Otherwise they wait for the game to go on.
@export var clear_on_pause: bool = false
## While [member Engine.time_scale] is below this, the node is frozen as by [method freeze_for], and
## its clock runs in real time. Set it to 0.1 if the game's hit-stop sets the scale to 0 or near it.
@export_range(0.0, 1.0, 0.01) var freeze_below_time_scale: float = 0.0:
	set(value):
		freeze_below_time_scale = value
		if _driver:
			_driver._set_freeze_below(value)
## Whether it ticks with the physics. Turn it off to call [method advance] from your own tick.
@export var auto_tick: bool = true:
	set(value):
		auto_tick = value
		_pass_on(_driver, &"auto_tick", value)

@export_group("Captures")
## Whether it keeps its latest minutes, in 1 MiB, for [method save_capture].
@export var capturing: bool = false:
	set(value):
		if _driver and value != capturing and not Engine.is_editor_hint():
			_object.start_capture(_CAPTURE_SIZE if value else 0)
		capturing = value
		_watch_capture_key(true)
## While [member capturing] is on, this key calls [method save_capture] and prints the file's path.
@export var capture_key: Key = KEY_F2

## The node's time, for calls on the object behind it. Only the node should change it.
var now: int:
	get:
		return _driver._get_now()
	set(value):
		_driver._set_now(value)
## All that the node's answers depend on, but for its settings and its body: the clock, the
## requests, the tags and the buttons. Setting it is a rollback, and [signal traced] and
## [signal lost] do not repeat what the replay repeats.
var state: PackedByteArray:
	get:
		return _driver._save()
	set(value):
		if _driver._load(value) and listening and not auto_tick:
			var advice: String = "Turn `listening` off, and pass each tick's input to `set_button`."
			_driver._warn("Setting `state` has dropped a press. " + advice)

# A call into the library from another thread ends the game. So in a node that was made on one, this
# and the object are null until it enters the tree.
var _driver: ForgiveDriver = _create_driver()
# A ForgiveJump or a ForgiveIntents.
var _object: RefCounted = _driver._get_object() if _driver else null
var _listener: _Listener = _create_listener()
var _overrides: Dictionary = {}
var _applied_overrides: Dictionary = {}
# Each action whose press has been missed since the node last got one, with the sentence for that.
var _missed: Dictionary = {}


## A time or a duration of the node's, in seconds.
static func to_seconds(units: int) -> float:
	return units / float(UNITS_PER_SECOND)


## A duration in seconds, in the units of [member now].
static func to_units(seconds: float) -> int:
	if is_nan(seconds):
		push_error("forgive: a duration is not a number")
		return 0
	return roundi(clampf(seconds, -_MAX_SECONDS, _MAX_SECONDS) * UNITS_PER_SECOND)


## Ticks once, for [param delta] seconds, while [member auto_tick] is off. Give the tick's input
## before it, and ask for requests after it.
func advance(delta: float) -> void:
	if auto_tick:
		_driver._complain("It ticks by itself. Turn `auto_tick` off to call `advance`.")
	elif _driver._advance(delta):
		_finish_tick()


## Hit-stop: for [param seconds] presses are recorded, nothing is consumed and windows are paused.
## For a hit-stop that changes [member Engine.time_scale], see [member freeze_below_time_scale].
func freeze_for(seconds: float) -> void:
	_driver._freeze_for(to_units(seconds))


## Cancels the waiting requests.
func clear(reason: int = Forgive.REASON_GAME) -> void:
	_driver._clear(reason)


## Makes it as new, as for a respawn. The settings and the telemetry stay.
func reset() -> void:
	_driver._reset()


## Saves what [member capturing] has kept, for the command [code]forgive why[/code]. Without a
## [param path] it makes a new file in [code]user://forgive[/code]. Returns the file's path in the
## operating system, or an empty string after an error.
func save_capture(path: String = "") -> String:
	if not capturing:
		_driver._complain("It has no capture to save. Turn `capturing` on.")
		return ""
	path = path if path else _CaptureFile.new_path(name)
	var bytes: PackedByteArray = _object.save_capture()
	var result: Error = _CaptureFile.write(path, bytes) if bytes else ERR_OUT_OF_MEMORY
	if result != OK:
		_driver._complain('It could not save "%s": %s.' % [path, error_string(result)])
		return ""
	return ProjectSettings.globalize_path(path)


# Notifications reach every script of a node, so a subclass cannot hide this by accident.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PHYSICS_PROCESS:
		if _driver._tick(get_physics_process_delta_time(), Engine.get_physics_frames()):
			_finish_tick()
		return
	if what == NOTIFICATION_ENTER_TREE and not _driver:
		_start_late()
		_follow_engine(NOTIFICATION_PARENTED)
	if Engine.is_editor_hint():
		if what == NOTIFICATION_ENTER_TREE:
			ProjectSettings.settings_changed.connect(update_configuration_warnings)
		elif what == NOTIFICATION_EXIT_TREE:
			ProjectSettings.settings_changed.disconnect(update_configuration_warnings)
	elif _driver and what != NOTIFICATION_PREDELETE:
		_follow_engine(what)


func _input(_event: InputEvent) -> void:
	if _listener.relay:
		_listener.drop_relay()


func _unhandled_input(event: InputEvent) -> void:
	_listener.take(event)


func _get_configuration_warnings() -> PackedStringArray:
	return _faults() + _listener.faults()


func _follow_engine(what: int) -> void:
	match what:
		NOTIFICATION_PARENTED:
			_driver._set_parent(get_parent())
			_configure()
		NOTIFICATION_UNPARENTED:
			_driver._set_parent(null)
		NOTIFICATION_ENTER_TREE:
			_listener.enter_tree()
			_watch_capture_key(true)
		NOTIFICATION_READY:
			if process_physics_priority == 0:
				process_physics_priority = _PRIORITY
			set_physics_process(true)
		NOTIFICATION_PAUSED when clear_on_pause:
			clear()
		NOTIFICATION_UNPAUSED:
			_listener.catch_up()
		NOTIFICATION_APPLICATION_FOCUS_OUT when listening:
			clear(Forgive.REASON_CONTEXT_REMOVED)
			_listener.lose_focus()
		NOTIFICATION_EXIT_TREE:
			clear()
			_listener.drop_relay()
			_watch_capture_key(false)


func _finish_tick() -> void:
	if Engine.is_editor_hint():
		return
	# Checked on a tick, so that other nodes can finish the set-up in their _ready.
	if _driver.is_due_a_check:
		_configure()
		_driver.is_due_a_check = false
		for fault: String in _get_configuration_warnings():
			_driver._complain(fault)
	_consume()
	var is_traced: bool = not traced.get_connections().is_empty()
	var all: Variant = _driver._take_news(is_traced, not lost.get_connections().is_empty())
	if all == null:
		return
	for news: Variant in all:
		if news is StringName:
			_on_expired(news)
		elif news is ForgiveLoss:
			lost.emit(news)
		else:
			traced.emit(news)


func _create_driver() -> ForgiveDriver:
	var is_main: bool = OS.get_thread_caller_id() == OS.get_main_thread_id()
	return ForgiveDriver._create(self, _is_for_intents()) if is_main else null


# Makes the driver, and gives it the settings so far. Each kind of node adds to it.
func _start_late() -> void:
	_driver = _create_driver()
	_object = _driver._get_object()
	_set_again([&"freeze_below_time_scale", &"auto_tick"])
	if capturing:
		capturing = false
		capturing = true


func _set_again(settings: Array[StringName]) -> void:
	for setting: StringName in settings:
		set(setting, get(setting))


func _pass_on(object: Object, setting: StringName, value: Variant) -> void:
	if object:
		object.set(setting, value)


func _create_listener() -> _Listener:
	var listener: _Listener = _Listener.new(self)
	listener.pressed.connect(_on_input.bind(true))
	listener.released.connect(_on_input.bind(false))
	listener.missed.connect(_on_missed)
	return listener


func _on_input(input: StringName, down: bool) -> void:
	_input_changed.emit(input, down)
	_route(input, down)


func _on_missed(input: StringName, cause: int, text: String, is_mistake: bool) -> void:
	if is_mistake:
		_driver._warn(text)
	for action: StringName in _actions_of(input):
		_missed.erase(action)
		_missed[action] = text
		lost.emit(_driver._make_loss(action, cause, text))


# The engine's physics frame, or -1 between two.
func _frame() -> int:
	return Engine.get_physics_frames() if Engine.is_in_physics_frame() else -1


func _watch_capture_key(stays_in_tree: bool) -> void:
	if not is_inside_tree() or Engine.is_editor_hint():
		return
	var events: Signal = get_window().window_input
	if events.is_connected(_on_window_input):
		events.disconnect(_on_window_input)
	if capturing and stays_in_tree:
		events.connect(_on_window_input)


func _on_window_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and not event.echo:
		if capture_key != KEY_NONE and event.keycode == capture_key:
			var path: String = save_capture()
			if path:
				print("forgive: saved %s" % path)


func _look_for_rebinding() -> void:
	if _overrides != _applied_overrides:
		_configure()


# Applies the settings. Each kind of node adds to it.
func _configure() -> void:
	_applied_overrides = _overrides.duplicate(true)
	_pass_on(_driver, &"is_due_a_check", true)
	update_configuration_warnings()


func _is_for_intents() -> bool:
	return false


func _faults() -> PackedStringArray:
	return ["Use a ForgiveJumpNode or a ForgiveIntentsNode. This is only their base."]


func _consume() -> void:
	pass


# The actions that a press of the input is for.
func _actions_of(_input_name: StringName) -> Array:
	return [&""]


func _route(_input_name: StringName, _down: bool) -> void:
	pass


func _on_expired(_action: StringName) -> void:
	pass
