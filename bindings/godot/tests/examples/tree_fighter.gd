extends Node
## Starts each ability as a state of an AnimationTree.

var tree: AnimationTree


func _on_consumed(intent: ForgiveIntent) -> void:
	tree["parameters/playback"].travel(intent.action)
	# Enters the state now, so that its tags block the next request.
	tree.advance(0.0)
