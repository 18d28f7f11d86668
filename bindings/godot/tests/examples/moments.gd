extends Node
## Hit-stop, a respawn, two players and a button on the screen.

var body: Node
var jump: ForgiveJumpNode


func hit_stop(seconds: float) -> void:
	Engine.time_scale = 0.0
	await get_tree().create_timer(seconds, true, false, true).timeout
	Engine.time_scale = 1.0


func hit_stop_by_pause(node: ForgiveNode, seconds: float) -> void:
	node.process_mode = PROCESS_MODE_ALWAYS
	node.freeze_for(INF)
	get_tree().paused = true
	await get_tree().create_timer(seconds).timeout
	get_tree().paused = false
	node.freeze_for(0.0)
	node.process_mode = PROCESS_MODE_INHERIT


func respawn(checkpoint: Variant) -> void:
	body.global_position = checkpoint
	body.velocity *= 0.0
	jump.reset()


func assign_devices(first: ForgiveNode, second: ForgiveNode) -> void:
	first.device = ForgiveNode.DEVICE_KEYBOARD
	second.device = 0


func rebind(node: ForgiveNode, input: StringName, event: InputEvent) -> void:
	node.input_overrides[input] = event


func add_touch_button(button: BaseButton) -> void:
	button.button_down.connect(Input.action_press.bind(jump.action))
	button.button_up.connect(Input.action_release.bind(jump.action))


func log_losses() -> void:
	jump.lost.connect(func(loss: ForgiveLoss) -> void: print(loss.text))
