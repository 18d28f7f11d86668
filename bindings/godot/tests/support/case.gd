extends Node
## The base of the tests. Each gets an instance of its own, freed with its children afterwards.

## Physics ticks per second.
var rate: int = 60

var _checks: int = 0
var _faults: PackedStringArray = []
var _keys_down: Dictionary = {}
var _mapped: Array[StringName] = []


func _enter_tree() -> void:
	Engine.physics_ticks_per_second = rate


func _exit_tree() -> void:
	for code: Key in _keys_down.keys():
		key(code, false)
	for action: StringName in _mapped:
		InputMap.erase_action(action)
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	get_tree().paused = false


## The property values that each test is run with.
static func variants() -> Array[Dictionary]:
	return [{}]


func faults() -> PackedStringArray:
	return _faults if _checks > 0 else PackedStringArray(["the test checked nothing"])


func check(holds: bool, claim: String) -> void:
	_checks += 1
	if not holds:
		_faults.append("check %d: %s" % [_checks, claim])


func equal(actual: Variant, expected: Variant) -> void:
	# Item by item, since an array tells a null object from null, and `==` does not.
	if actual is Array and expected is Array and actual.size() == expected.size() and actual:
		for index: int in actual.size():
			equal(actual[index], expected[index])
	else:
		check(actual == expected, "%s should be %s" % [actual, expected])


func near(actual: float, expected: float) -> void:
	check(absf(actual - expected) < 1e-6, "%s should be %s" % [actual, expected])


## The next error that the engine prints must hold [param text].
func expect_error(text: String) -> void:
	_checks += 1
	printerr("EXPECT: " + text)


## While it is on, the engine may print any message of the addon's own, but no other.
func allow_refusals(on: bool) -> void:
	printerr("ALLOW: " + ("forgive: " if on else ""))


## Adds an action to the Input Map for the length of the test.
func map(action: StringName, events: Array[InputEvent]) -> void:
	_mapped.append(action)
	InputMap.add_action(action)
	for event: InputEvent in events:
		InputMap.action_add_event(action, event)


## Returns at the start of a physics tick, before any node has processed it.
func ticks(count: int = 1) -> void:
	for _tick: int in count:
		await get_tree().physics_frame


func seconds(duration: float) -> void:
	await ticks(roundi(duration * rate))


## Sends an event the way the operating system's arrive.
func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func key_event(code: Key) -> InputEventKey:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	return event


func key(code: Key, pressed: bool, echo: bool = false) -> void:
	var event: InputEventKey = key_event(code)
	event.pressed = pressed
	event.echo = echo
	if pressed:
		_keys_down[code] = true
	else:
		_keys_down.erase(code)
	send(event)


func click(at: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	for pressed: bool in [true, false]:
		var event: InputEventMouseButton = InputEventMouseButton.new()
		event.button_index = button
		event.position = at
		event.pressed = pressed
		send(event)


## An action with these properties. An array of names or of cancels may be untyped.
func action(title: StringName, properties: Dictionary = {}) -> ForgiveAction:
	var rules: ForgiveAction = ForgiveAction.new()
	rules.action = title
	return with(rules, properties)


func with(object: Object, properties: Dictionary) -> Object:
	for property: String in properties:
		var value: Variant = properties[property]
		if value is Array and object.get(property) is Array:
			var typed: Array = object.get(property).duplicate()
			typed.assign(value)
			value = typed
		object.set(property, value)
	return object


## An intents node in the tree, which adds each consumed action to [param fired].
func intents_node(fired: Array, properties: Dictionary) -> ForgiveIntentsNode:
	var made: ForgiveIntentsNode = with(ForgiveIntentsNode.new(), properties)
	made.name = "Moves"
	made.consumed.connect(func(intent: ForgiveIntent) -> void: fired.append(intent.action))
	add_child(made)
	return made


func tap(code: Key) -> void:
	key(code, true)
	key(code, false)
