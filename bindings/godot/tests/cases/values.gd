extends "res://support/case.gd"
## No value from a script makes the library panic, which would end a web game.

const Classes := preload("res://support/classes.gd")

var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _values: Dictionary = {
	TYPE_BOOL: [false, true],
	TYPE_INT: [0, 1, -1, 3, 255, 1 << 31, 1 << 40, 9223372036854775807, -9223372036854775807 - 1],
	TYPE_FLOAT: [0.0, 0.5, -1.0, 1e300, INF, NAN],
	TYPE_STRING: ["", "jump", "é\u001b[2J", "x".repeat(5000)],
	TYPE_STRING_NAME: [&"", &"jump", &"é", StringName("x".repeat(5000))],
	TYPE_VECTOR2: [Vector2.ONE, Vector2(NAN, INF)],
	TYPE_VECTOR4I: [Vector4i.ZERO, Vector4i.MAX, Vector4i.MIN],
	TYPE_PACKED_BYTE_ARRAY:
	[PackedByteArray(), PackedByteArray([1, 255]), "x".repeat(999).to_utf8_buffer()],
	TYPE_PACKED_STRING_ARRAY: [PackedStringArray(["jump", ""])],
	TYPE_DICTIONARY: [{}, {1: 2}, {"window": 1.5}, {"needs": [null]}, {"needs": "a,b".split(",")}],
	TYPE_ARRAY: [[], ["jump"], [1, null], [1] as Array[int], ["a"] as Array[String]],
}


func test_any_list_of_names_will_do() -> void:
	var lists: Array = [
		"jump,fire".split(","), ["jump", &"fire"], ["jump", "fire"] as Array[String]
	]
	for list: Variant in lists:
		for object: Object in [ForgiveHistory.new(), ForgiveGate.new(), ForgiveClient.new()]:
			object.actions = list
			equal(object.actions, [&"jump", &"fire"])
		var intents: ForgiveIntents = ForgiveIntents.new()
		intents.tags_run_in_freeze = list
		equal(intents.tags_run_in_freeze, [&"jump", &"fire"])
	var history: ForgiveHistory = ForgiveHistory.new()
	history.actions = "jump,fire".split(",")
	expect_error("actions: expected a name, got INT")
	history.set(&"actions", [1])
	var typed: Array[StringName] = history.actions
	equal(typed, [&"jump", &"fire"])


func test_a_state_from_long_ago_lists_no_frames() -> void:
	for age: int in [1 << 20, (1 << 20) + 1, 2_000_000_000]:
		var predictions: ForgivePredictions = ForgivePredictions.new()
		predictions.record(age, PackedByteArray([1]))
		if age > 1 << 20:
			expect_error("the server's state is %d frames old" % age)
		var verdict: ForgiveVerdict = predictions.reconcile(0, PackedByteArray([2]))
		equal([verdict.corrects, verdict.first], [true, 1])
		equal(verdict.frames.size(), age if age == 1 << 20 else 0)


func test_every_method_and_property_survives_every_value() -> void:
	allow_refusals(true)
	check(call_at_random(false, 8) > 10_000, "it made its calls")
	allow_refusals(false)


func test_every_method_and_property_survives_values_of_other_types() -> void:
	# The engine and the bindings refuse most of these in words of their own, so any message but a
	# panic may come.
	printerr("ALLOW: :")
	check(call_at_random(true, 8) > 10_000, "it made its calls")
	allow_refusals(false)


func call_at_random(mixes_types: bool, lives: int) -> int:
	var freed: Object = Object.new()
	_values[TYPE_NIL] = [null, self, freed, 1 << 62, Vector3(NAN, 0, 0), Vector2.UP, "x", {}]
	_values[TYPE_OBJECT] = [null, self, freed]
	freed.free()
	_random.seed = 1
	var calls: int = 0
	for make: Callable in _makers():
		for _life: int in lives:
			var object: Object = make.call()
			var members: Array = _members(object)
			# What a call returns is kept, and used after later calls have changed its maker.
			var results: Array = []
			for _call: int in 8 * members.size():
				var result: Variant = _use(object, _pick(members), mixes_types)
				if is_instance_valid(result) and not result.get_script() and _members(result):
					results.append(result)
				if results:
					result = _pick(results)
					_use(result, _pick(_members(result)), mixes_types)
				calls += 1
			if object is Node:
				object.free()
	return calls


func _use(object: Object, member: Dictionary, mixes_types: bool) -> Variant:
	var arguments: Array = []
	for argument: Dictionary in member.get("args", [member]):
		var is_wrong: bool = mixes_types and _random.randi() % 4 == 0
		arguments.append(_pick(_pick(_values.values()) if is_wrong else _values[argument.type]))
	if "args" in member:
		return object.callv(member.name, arguments)
	object.set(member.name, arguments[0])
	return object.get(member.name)


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]


func _makers() -> Array:
	var titles: Array = Classes.native().filter(ClassDB.can_instantiate)
	var makers: Array = titles.map(
		func(title: String) -> Callable: return ClassDB.instantiate.bind(title)
	)
	return makers + [_node.bind(ForgiveJumpNode), _node.bind(ForgiveIntentsNode)]


func _node(script: GDScript) -> ForgiveNode:
	var node: ForgiveNode = script.new()
	node.auto_tick = false
	if node is ForgiveIntentsNode:
		var rules: ForgiveAction = ForgiveAction.new()
		rules.action = &"jump"
		rules.patterns = ["2 jump"]
		node.input_overrides[&"jump"] = &"ui_accept"
		node.actions = [rules] as Array[ForgiveAction]
	add_child(node)
	return node


func _members(object: Object) -> Array:
	var script: GDScript = object.get_script()
	var members: Array = ClassDB.class_get_method_list(object.get_class(), true)
	members += ClassDB.class_get_property_list(object.get_class(), true)
	if script:
		members = script.get_script_method_list() + script.get_script_property_list()
	return Classes.public(members).filter(
		func(member: Dictionary) -> bool:
			if "args" in member:
				return not script or member.name not in ["save_capture", "feed_frame"]
			if member.type == TYPE_OBJECT:
				return member.name == "body"
			return member.type in _values and not (script and member.type == TYPE_ARRAY)
	)
