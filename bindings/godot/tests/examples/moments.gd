extends Node
## Hit-stop, a respawn, two players and a button on the screen.

var body: Node
var jump: ForgiveJumpNode


func hit_stop(seconds: float) -> void:
	Engine.time_scale = 0.0
	await get_tree().create_timer(seconds, true, false, true).timeout
	Engine.time_scale = 1.0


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
	jump.poll_input = true
	button.focus_mode = Control.FOCUS_NONE
	button.button_down.connect(Input.action_press.bind(jump.action))
	button.button_up.connect(Input.action_release.bind(jump.action))


func log_losses() -> void:
	jump.lost.connect(func(loss: ForgiveLoss) -> void: print(loss.text))
