extends RefCounted
## Times the engine's ticks with a crowd of characters, less those of a scene with none. Half of the
## bodies stand on a floor, and none moves, so that the physics takes no part. Every character hears
## a real key, which goes down and up once in 40 ticks.

const PlainJump := preload("plain_jump.gd")
const TICKS: int = 200
const ROUNDS: int = 9


class PlainBody:
	extends CharacterBody2D
	var jump: PlainJump = PlainJump.new()
	var now: int = 0

	func _physics_process(_delta: float) -> void:
		now += 1
		var pressed: bool = Input.is_action_just_pressed(&"ui_accept")
		if jump.step(pressed, Input.is_action_just_released(&"ui_accept"), is_on_floor(), now):
			velocity.y = -400.0


class NodeBody:
	extends CharacterBody2D
	var jump: ForgiveJumpNode = ForgiveJumpNode.new()

	func _init() -> void:
		add_child(jump)

	func _physics_process(_delta: float) -> void:
		if jump.try_consume():
			velocity.y = -400.0


func run(tree: SceneTree, count: int) -> void:
	var contenders: Dictionary = {
		"none": CharacterBody2D.new,
		"plain GDScript": PlainBody.new,
		"ForgiveJumpNode": NodeBody.new,
		"idle ForgiveIntentsNode": _fighter.bind(false),
		"the same with patterns": _fighter.bind(true),
	}
	var best: Dictionary = {}
	for _round: int in ROUNDS:
		for title: String in contenders:
			var presses: bool = title in ["none", "plain GDScript", "ForgiveJumpNode"]
			var cost: float = await _time(tree, contenders[title], count, presses)
			best[title] = minf(best.get(title, INF), cost)
	print("A tick of each of %d characters; best of %d rounds of %d" % [count, ROUNDS, TICKS])
	for title: String in contenders.keys().slice(1):
		var cost: float = best[title] - best["none"]
		var ratio: float = cost / (best["plain GDScript"] - best["none"])
		print("  %-30s %7.1f ns  %5.2f times the cost" % [title, cost, ratio])


func _time(tree: SceneTree, make: Callable, count: int, presses: bool) -> float:
	var scene: Node = StaticBody2D.new()
	_add_shape(scene, WorldBoundaryShape2D.new())
	tree.root.add_child(scene)
	var bodies: Array[CharacterBody2D] = []
	for index: int in count:
		bodies.append(make.call())
		bodies[-1].collision_layer = 0
		bodies[-1].position = Vector2(30.0 * index, -11.0 - 100.0 * (index % 2))
		_add_shape(bodies[-1], CircleShape2D.new())
		scene.add_child(bodies[-1])
	await tree.physics_frame
	for body: CharacterBody2D in bodies:
		body.velocity.y = 600.0
		body.move_and_slide()
	for _tick: int in 3:
		await tree.physics_frame

	var start: int = Time.get_ticks_usec()
	for tick: int in TICKS:
		if presses and tick % 20 == 0:
			var event: InputEventKey = InputEventKey.new()
			event.keycode = KEY_SPACE
			event.pressed = tick % 40 == 0
			Input.parse_input_event(event)
		await tree.physics_frame
	var cost: float = (Time.get_ticks_usec() - start) * 1000.0 / TICKS / count
	var jumped: Array = bodies.filter(func(body: Node) -> bool: return body.velocity.y < 0.0)
	if jumped.size() * 2 != (count if bodies[0].get_script() else 0):
		push_error("%d of %d bodies jumped" % [jumped.size(), count])
	scene.free()
	return cost


func _add_shape(body: Node, shape: Shape2D) -> void:
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)


func _fighter(has_patterns: bool) -> CharacterBody2D:
	var actions: Array[ForgiveAction] = []
	for title: StringName in [&"ui_select", &"ui_cancel", &"ui_home", &"ui_end"]:
		actions.append(ForgiveAction.new())
		actions[-1].action = title
	if has_patterns:
		actions[-1].patterns = ["66", "236 ui_select"]
	var abilities: ForgiveIntentsNode = ForgiveIntentsNode.new()
	abilities.actions = actions
	var body: CharacterBody2D = CharacterBody2D.new()
	body.add_child(abilities)
	return body
