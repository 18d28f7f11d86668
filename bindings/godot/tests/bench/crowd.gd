extends RefCounted
## Times the engine's ticks with a crowd of characters, less those of a scene with no scripts. Half
## of the bodies stand on a floor, and none moves, so that the physics takes no part. Each jumper's
## script presses and releases its button once in 40 ticks. The contenders take turns, and the
## median of the rounds' ratios counts.

const PlainJump := preload("plain_jump.gd")
const TICKS: int = 40
const ROUNDS: int = 21


class PlainBody:
	extends CharacterBody2D
	var jump: PlainJump = PlainJump.new()
	var now: int = 0

	func _physics_process(_delta: float) -> void:
		now += 1
		if jump.step(now % 40 == 10, now % 40 == 30, is_on_floor(), now):
			velocity.y = -400.0


class NodeBody:
	extends CharacterBody2D
	var jump: ForgiveJumpNode = ForgiveJumpNode.new()
	var now: int = 0

	func _init() -> void:
		add_child(jump)

	func _physics_process(_delta: float) -> void:
		now += 1
		if now % 40 == 10:
			jump.request()
		elif now % 40 == 30:
			jump.release()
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
	var scenes: Array = contenders.values().map(_scene.bind(count))
	var rounds: Array[Array] = []
	for _round: int in ROUNDS:
		rounds.append([])
		for scene: Node in scenes:
			rounds[-1].append(await _time(tree, scene))
	print("A tick of each of %d characters; median of %d rounds of %d" % [count, ROUNDS, TICKS])
	for index: int in range(1, scenes.size()):
		var costs: Array = rounds.map(func(all: Array) -> float: return all[index] - all[0])
		var ratios: Array = rounds.map(
			func(all: Array) -> float: return (all[index] - all[0]) / (all[1] - all[0])
		)
		var line: Array = [contenders.keys()[index], _median(costs), _median(ratios)]
		print("  %-30s %7.1f ns  %5.2f times the cost" % line)
	for scene: Node in scenes:
		scene.free()


func _median(values: Array) -> float:
	values.sort()
	return values[values.size() >> 1]


func _scene(make: Callable, count: int) -> Node:
	var scene: Node = Node.new()
	for index: int in count:
		var body: CharacterBody2D = make.call()
		body.collision_layer = 0
		body.position = Vector2(30.0 * index, -11.0 - 9000.0 * (index % 2))
		_add_shape(body, CircleShape2D.new())
		scene.add_child(body)
	var ground: StaticBody2D = StaticBody2D.new()
	_add_shape(ground, WorldBoundaryShape2D.new())
	scene.add_child(ground, false, Node.INTERNAL_MODE_BACK)
	return scene


func _time(tree: SceneTree, scene: Node) -> float:
	var bodies: Array[Node] = scene.get_children()
	var count: int = bodies.size()
	tree.root.add_child(scene)
	await tree.physics_frame
	for body: CharacterBody2D in bodies:
		body.velocity.y = 600.0
		body.move_and_slide()
	for _tick: int in 3:
		await tree.physics_frame

	var start: int = Time.get_ticks_usec()
	for _tick: int in TICKS:
		await tree.physics_frame
	var cost: float = (Time.get_ticks_usec() - start) * 1000.0 / TICKS / count
	var jumped: Array = bodies.filter(func(body: Node) -> bool: return body.velocity.y < 0.0)
	if jumped.size() * 2 != (count if bodies[0].get_script() else 0):
		push_error("%d of %d bodies jumped" % [jumped.size(), count])
	tree.root.remove_child(scene)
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
	abilities.stick_left = &"ui_left"
	var body: CharacterBody2D = CharacterBody2D.new()
	body.add_child(abilities)
	return body
