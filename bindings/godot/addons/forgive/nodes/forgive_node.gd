@tool
class_name ForgiveNode
extends Node
## The clock, the input, the tags and the causes that [ForgiveJumpNode] and [ForgiveIntentsNode]
## share.
##
## The clock adds up physics steps, so it follows the physics rate and [member Engine.time_scale],
## and stops while the node is paused. The node ticks before ordinary nodes do. A press
## counts from the first tick after it, unless it was typed into a text field, worked a control, or
## was handled by a script. Losing the window's focus cancels the requests.

## Emitted for all that happens to a press that has become a request.
signal traced(event: ForgiveTraceEvent)
## Emitted once for each press that did not become an action, when its cause is certain. For a
## request that ran out of time, that is up to 0.2 s later.
signal lost(loss: ForgiveLoss)
# An input went down or up, for the overlay.
signal _input_changed(input: StringName, down: bool)
# The tags that follow something must be brought up to date.
signal _tags_wanted
# A tag or the running move may have changed.
signal _tags_changed

## The rate of [member now]. A tick at 30, 60, 120, 144 or 240 Hz is a whole number of these units.
const UNITS_PER_SECOND: int = 705_600_000
## A [member device] that stands for every pad, the keyboard and the mouse.
const DEVICE_ANY: int = _Listener._EventSource.ANY_DEVICE
## A [member device] that stands for the keyboard and the mouse.
const DEVICE_KEYBOARD: int = _Listener._EventSource.KEYBOARD

const _Listener := preload("../input/listener.gd")
const _Names := preload("../editor/names.gd")
const _Recorder := preload("../captures/recorder.gd")
const _PRIORITY: int = -1000
const _MAX_SECONDS: float = 1e9

## A rules file. A jump node takes its [code]jump[/code] table, whose keys replace the node's
## settings. An intents node takes the rest, in place of [member ForgiveIntentsNode.actions].
@export var rules: ForgiveRules:
	set(value):
		if rules:
			rules.changed.disconnect(_configure)
		rules = value
		if rules:
			rules.changed.connect(_configure)
		_configure()

@export_group("Input")
## Whether it takes presses from the devices. Turn it off for a character that code controls.
@export var listening: bool = true:
	set(value):
		listening = value
		_configure()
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
## While [member Engine.time_scale] is 0 or is below this, the node is frozen as by
## [method freeze_for], and its clock runs in real time. Set it to 0.1 if the game's hit-stop sets
## the scale to nearly 0.
@export_range(0.0, 1.0, 0.01) var freeze_below_time_scale: float = 0.0:
	set(value):
		freeze_below_time_scale = value
		_driver._set_freeze_below(value)
## Whether it ticks with the physics. Turn it off to call [method advance] from your own tick.
@export var auto_tick: bool = true:
	set(value):
		auto_tick = value
		_driver.auto_tick = value

@export_group("Captures")
## Whether it is in the run's capture, which outlasts deaths and scene changes. While any node has
## this on, or the game runs from the editor, each node joins too at its first press from a device.
@export var capturing: bool = false:
	set(value):
		if _is_captured and capturing and not value:
			_object.start_capture(0)
			_is_captured = false
			if _Recorder.is_wanted():
				_Recorder.get_instance().keys.erase(_label())
		capturing = value
		_follow_capturing()
## While [member capturing] is on, this key calls [method save_capture] and shows the file's path on
## the screen. It goes on working when the node has been freed.
@export var capture_key: Key = KEY_F2:
	set(value):
		capture_key = value
		_follow_capturing()

## The node's time, for calls on the object behind it. Only the node should change it. With
## [member auto_tick] off it stops while the node is idle, so that [member state] does too.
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

var _driver: ForgiveDriver = ForgiveDriver._create(self, _is_for_intents())
# A ForgiveJump or a ForgiveIntents.
var _object: RefCounted = _driver._get_object()
var _listener: _Listener = _Listener.new(self)
# The bytes of the rules file that the object has, or null.
var _loaded: Variant = null
# Whether anything has connected to _tags_wanted.
var _reads_tags: bool = false
var _is_captured: bool = false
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
## before it, and consume requests after it.
func advance(delta: float) -> void:
	if auto_tick:
		_driver._complain("It ticks by itself. Turn `auto_tick` off to call `advance`.")
		return
	_read_tags()
	if _driver._advance(delta):
		_finish_tick()


## Hit-stop: for [param seconds] presses are recorded, nothing is consumed and windows are paused.
## The latest call sets the end, so 0 thaws. An [member Engine.time_scale] of 0 needs no call.
func freeze_for(seconds: float) -> void:
	_driver._freeze_for(to_units(seconds))


## Cancels the waiting requests.
func clear(reason: int = Forgive.REASON_GAME) -> void:
	_driver._clear(reason)


## Makes it as new, as for a respawn: no requests, and every tag off. The settings and the telemetry
## stay.
func reset() -> void:
	_driver._reset()
	for child: Node in get_children():
		if child is ForgiveTagNode:
			child._turn(false)
	_tags_changed.emit()


## Turns a tag on until further notice, or off. A tag that no rule uses gets a warning, once, unless
## [method has_tag] has queried it by the next tick.
func set_tag(tag: StringName, on: bool) -> void:
	_driver._set_tag(tag, on)
	_tags_changed.emit()


## Whether a tag is on.
func has_tag(tag: StringName) -> bool:
	return _driver._has_tag(tag)


## Saves the run's capture, for the editor's panel or the [code]forgive[/code] command. Without a
## [param path] it makes a new file in [code]user://forgive[/code]. Returns the file's path in the
## operating system, or an empty string after an error.
func save_capture(path: String = "") -> String:
	if not capturing and not _is_captured:
		_driver._complain("It has no capture to save. Turn `capturing` on.")
		return ""
	_join_capture()
	path = path if path else _Recorder.new_path()
	var fault: String = _Recorder.save(path)
	if fault:
		_driver._complain(fault)
	return "" if fault else ProjectSettings.globalize_path(path)


# Notifications reach every script of a node, so a subclass cannot hide this by accident.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PHYSICS_PROCESS:
		if _driver._tick(get_physics_process_delta_time(), Engine.get_physics_frames()):
			_finish_tick()
		return
	if Engine.is_editor_hint():
		_Names.follow(self, what)
	elif what != NOTIFICATION_PREDELETE:
		_follow_engine(what)


func _get_configuration_warnings() -> PackedStringArray:
	var found: PackedStringArray = _faults() + _listener.faults() + _doubts()
	if Engine.is_editor_hint():
		found += (rules._mistakes() if rules else PackedStringArray()) + _Names.find_slips(self)
	return found


func _follow_engine(what: int) -> void:
	match what:
		NOTIFICATION_PARENTED:
			_driver._set_parent(get_parent())
			_configure()
		NOTIFICATION_UNPARENTED:
			_driver._set_parent(null)
		NOTIFICATION_ENTER_TREE:
			_listener.enter_tree()
			if rules:
				_configure()
			_follow_capturing()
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


func _finish_tick() -> void:
	if Engine.is_editor_hint():
		return
	# Checked on a tick, so that other nodes can finish the set-up in their _ready.
	if _driver.is_due_a_check:
		_configure()
		_driver.is_due_a_check = false
		for fault: String in _faults() + _listener.faults():
			_driver._complain(fault)
		for doubt: String in _doubts():
			_driver._warn(doubt)
	_consume()
	var is_traced: bool = not traced.get_connections().is_empty()
	var is_heard: bool = EngineDebugger.is_active() or not lost.get_connections().is_empty()
	var all: Variant = _driver._take_news(is_traced, is_heard)
	if all == null:
		return
	for news: Variant in all:
		if news is StringName:
			_on_expired(news)
		elif news is ForgiveLoss:
			_tell_loss(news)
		else:
			traced.emit(news)


func _read_tags() -> void:
	if _reads_tags:
		_tags_wanted.emit()


func _want_tags(read: Callable) -> void:
	_reads_tags = true
	if not _tags_wanted.is_connected(read):
		_tags_wanted.connect(read)


# A press is judged by the tags of this moment, though the game may hear of it first and lift them.
func _before_press() -> void:
	_read_tags()
	_driver.has_reopened = false
	if not _is_captured and _Recorder.is_wanted():
		_join_capture()


func _on_device_press(input: StringName) -> void:
	_on_input(input, true)
	if _driver.has_reopened:
		_driver._flush()


func _on_device_release(input: StringName, _is_wheel: bool) -> void:
	_on_input(input, false)


func _on_input(input: StringName, down: bool) -> void:
	_input_changed.emit(input, down)
	_route(input, down)


func _on_missed(input: StringName, cause: int, text: String, is_mistake: bool) -> void:
	if is_mistake:
		_driver._warn(text)
	var actions: Array = _actions_of(input)
	for action: StringName in actions:
		_missed.erase(action)
		_missed[action] = text
	if _is_captured:
		Forgive._note_press(input.left(60), text.left(250))
	_tell_loss(_driver._make_loss(actions[0], cause, text))


func _tell_loss(loss: ForgiveLoss) -> void:
	if EngineDebugger.is_active():
		var id: Array = [get_instance_id(), loss.action, loss.requested_at]
		var row: Array = [_label(), loss.action, loss.text, loss.cause == Forgive.CAUSE_UNDONE]
		EngineDebugger.send_message("forgive:lost", [id, Time.get_ticks_msec()] + row)
	lost.emit(loss)


# The engine's physics frame, or -1 between two.
func _frame() -> int:
	return Engine.get_physics_frames() if Engine.is_in_physics_frame() else -1


# Its name in a capture and in the editor's panel.
func _label() -> String:
	return ("%s/%s" % [get_parent().name, name] if get_parent() else String(name)).right(60)


func _follow_capturing() -> void:
	if not is_inside_tree() or Engine.is_editor_hint():
		return
	if capturing:
		_join_capture()
		_Recorder.get_instance().keys[_label()] = capture_key
	elif EngineDebugger.is_active():
		# It answers the panel.
		_Recorder.get_instance()


func _join_capture() -> void:
	if not _is_captured:
		_is_captured = true
		_driver._join_playtest(_label(), capturing)


func _look_for_rebinding() -> void:
	if _overrides != _applied_overrides:
		_configure()


# Applies the settings. Each kind of node adds to it.
func _configure() -> void:
	_applied_overrides = _overrides.duplicate(true)
	_driver.is_due_a_check = true
	_Names.recheck(self)


# Gives the object the rules file if it has changed. With none, it takes the last one's rules away.
func _load_rules() -> void:
	var bytes: Variant = rules._bytes if rules else null
	if (typeof(bytes) != typeof(_loaded) or bytes != _loaded) and not Engine.is_editor_hint():
		_loaded = bytes
		if rules:
			_driver._load_rules(bytes, rules._title())
		else:
			_driver._load_rules("tags = []", "")


# The "tags" that its rules use, its "actions" or its "animations", for the editor.
func _names(_kind: StringName) -> Array:
	return []


func _is_for_intents() -> bool:
	return false


func _faults() -> PackedStringArray:
	return ["Use a ForgiveJumpNode or a ForgiveIntentsNode. This is only their base."]


# What may be meant, and is more often a mistake.
func _doubts() -> PackedStringArray:
	return []


func _consume() -> void:
	pass


# The actions that a press of the input is for.
func _actions_of(_input_name: StringName) -> Array:
	return [&""]


func _route(_input_name: StringName, _down: bool) -> void:
	pass


func _on_expired(_action: StringName) -> void:
	pass
