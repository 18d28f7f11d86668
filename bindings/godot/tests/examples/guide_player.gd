extends Node
## Takes its input from the addon G.U.I.D.E.

## Each is a GUIDEAction.
@export var jump_action: Resource
@export var punch_action: Resource
@export var move_action: Resource
@export var jump: ForgiveJumpNode
@export var moves: ForgiveIntentsNode


func _ready() -> void:
	jump_action.just_triggered.connect(jump.set_button.bind(true))
	jump_action.completed.connect(jump.set_button.bind(false))
	punch_action.just_triggered.connect(moves.set_button.bind(&"punch", true))
	punch_action.completed.connect(moves.set_button.bind(&"punch", false))


func _process(_delta: float) -> void:
	moves.set_stick(move_action.value_axis_2d)
