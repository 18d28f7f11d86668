extends Node
## All the script that a chain needs.

@export var moves: ForgiveIntentsNode
@export var animations: AnimationPlayer


func _on_consumed(intent: ForgiveIntent) -> void:
	animations.stop()
	animations.play(moves.get_animation(intent.action))
