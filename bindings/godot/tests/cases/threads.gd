extends "res://support/case.gd"
## Objects and nodes on other threads: to load a level, to run a crowd, or for C#'s collector.

const Classes := preload("res://support/classes.gd")
const Values := preload("values.gd")


class Runner:
	extends CharacterBody2D
	var own: ForgiveJump = ForgiveJump.new()
	var jump: ForgiveJumpNode = ForgiveJumpNode.new()
	var moves: ForgiveIntentsNode = ForgiveIntentsNode.new()
	var done: Array = []

	func _physics_process(_delta: float) -> void:
		jump.set_grounded(true)
		if jump.try_consume():
			done.append([&"jump", OS.get_thread_caller_id() != OS.get_main_thread_id()])


func test_every_class_is_used_and_freed_on_threads_at_once() -> void:
	allow_refusals(true)
	var threads: Array[Thread] = []
	for _thread: int in 3:
		threads.append(Thread.new())
		threads[-1].start(_use_every_class)
	for thread: Thread in threads:
		check(thread.wait_to_finish() > 1000, "it made its calls")
	allow_refusals(false)


func test_what_the_main_thread_made_is_freed_on_another() -> void:
	var all: Array = Classes.native().filter(ClassDB.can_instantiate).map(ClassDB.instantiate)
	var history: ForgiveHistory = ForgiveHistory.new()
	history.add(1, &"jump", Forgive.PRESSED)
	equal(_on_a_thread(history.save), history.save())
	var alive: Array = all.map(weakref)
	_on_a_thread(all.clear)
	equal(alive.filter(func(it: WeakRef) -> bool: return it.get_ref() != null), [])


func test_nodes_run_in_process_groups() -> void:
	var runners: Array[Runner] = []
	for _runner: int in 8:
		var runner: Runner = _on_a_thread(Runner.new)
		runner.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
		runner.jump.blocked_by = [&"stunned"]
		runner.jump.capturing = true
		runner.moves.actions = [action(&"slash", {"patterns": ["ui_cancel"], "length": 0.1})]
		runner.moves.consumed.connect(runner.done.append.bind(&"slash").unbind(1))
		runner.add_child(runner.jump)
		runner.add_child(runner.moves)
		add_child(runner)
		runners.append(runner)
	for code: Key in [KEY_SPACE, KEY_ESCAPE]:
		await ticks(3)
		tap(code)
	await ticks(3)
	for runner: Runner in runners:
		runner.jump.capturing = false
		equal(runner.done, [[&"jump", true], &"slash"])


func test_a_scene_from_another_thread_jumps_and_attacks() -> void:
	var scene: PackedScene = PackedScene.new()
	var original: Node = Node.new()
	var rules: ForgiveAction = ForgiveAction.new()
	rules.action = &"ui_accept"
	for part: ForgiveNode in [ForgiveJumpNode.new(), ForgiveIntentsNode.new()]:
		original.add_child(part)
		part.owner = original
	original.get_child(1).actions = [rules] as Array[ForgiveAction]
	scene.pack(original)
	original.free()
	# One that never enters the tree is freed there too.
	_on_a_thread(func() -> void: scene.instantiate().free())

	var made: Node = _on_a_thread(scene.instantiate)
	var consumed: Array = []
	add_child(made)
	made.get_child(0).set_grounded(true)
	made.get_child(1).consumed.connect(consumed.append)
	tap(KEY_SPACE)
	await ticks(2)
	check(made.get_child(0).try_consume() != null, "it jumps")
	equal(consumed.size(), 1)


func _use_every_class() -> int:
	var values: Values = Values.new()
	var calls: int = values.call_at_random(false, 1)
	values.free()
	return calls


func _on_a_thread(job: Callable) -> Variant:
	var thread: Thread = Thread.new()
	thread.start(job)
	return thread.wait_to_finish()
