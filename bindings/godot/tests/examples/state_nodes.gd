extends Node
## A state machine whose states are its children, and handle their own input.

@export var state: Node
@export var moves: ForgiveIntentsNode


class Idle:
	extends Node

	func next_state(moves: ForgiveIntentsNode) -> NodePath:
		return ^"Attack" if moves.try_consume(&"attack") else ^""


class Attack:
	extends Node

	var is_over: bool = false

	func next_state(_moves: ForgiveIntentsNode) -> NodePath:
		return ^"Idle" if is_over else ^""


func _physics_process(_delta: float) -> void:
	var next: NodePath = state.next_state(moves)
	if next:
		state = get_node(next)
