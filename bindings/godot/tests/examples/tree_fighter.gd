extends Node
## Starts each ability as a state of an AnimationTree.

var tree: AnimationTree


func _on_consumed(intent: ForgiveIntent) -> void:
	var playback: AnimationNodeStateMachinePlayback = tree["parameters/playback"]
	# Godot does not travel to the current state, or during a cross-fade.
	if playback.get_current_node() == intent.action or playback.get_fading_from_node():
		playback.start(intent.action)
	else:
		playback.travel(intent.action)
	# Enters the state now, so that its tags block the next request.
	tree.advance(0.0)
