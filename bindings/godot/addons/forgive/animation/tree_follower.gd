extends RefCounted
# Asks a question of the animations that lead in a tree: those that it is fading to, and those with
# the larger share of a blend.

signal turned(on: bool)

var _tree: AnimationTree
# It takes an animation's name and its position.
var _holds: Callable
# Each state machine's path, with its state after the last pass.
var _states: Dictionary = {}
# Whether the walk is within a state that was entered at the end of this pass, and has yet to play.
var _is_entering: bool = false


func _init(tree: AnimationTree, holds: Callable) -> void:
	_tree = tree
	_holds = holds
	tree.mixer_applied.connect(_on_applied)


func _on_applied() -> void:
	turned.emit(_is_on(_tree.tree_root, "parameters/"))


# `path` is the start of the names of the node's parameters.
func _is_on(node: AnimationNode, path: String) -> bool:
	if node is AnimationNodeAnimation:
		return _is_keyed_on(node, 0.0 if _is_entering else _tree.get(path + "current_position"))
	if node is AnimationNodeStateMachine:
		return not _is_entering and _is_on_in_state(node, path)
	if node is AnimationNodeBlendTree:
		return _is_on_within(node, &"output", path)
	if node is AnimationNodeBlendSpace1D or node is AnimationNodeBlendSpace2D:
		var point: int = _nearest_point(node, _tree.get(path + "blend_position"))
		return point >= 0 and _is_on(node.get_blend_point_node(point), "%s%d/" % [path, point])
	return false


func _is_on_in_state(machine: AnimationNodeStateMachine, path: String) -> bool:
	var state: StringName = _tree.get(path + "playback").get_current_node()
	_is_entering = state != _states.get(path, &"")
	_states[path] = state
	var is_on: bool = (
		machine.has_node(state) and _is_on(machine.get_node(state), path + state + "/")
	)
	_is_entering = false
	return is_on


func _is_keyed_on(node: AnimationNodeAnimation, position: float) -> bool:
	if not _tree.has_animation(node.animation):
		return false
	var animation: Animation = _tree.get_animation(node.animation)
	var length: float = node.timeline_length if node.use_custom_timeline else animation.length
	var looping: int = node.loop_mode if node.use_custom_timeline else animation.loop_mode
	if looping == Animation.LOOP_NONE and position >= length - 1e-6:
		return false
	if node.use_custom_timeline:
		position += node.start_offset
		position *= animation.length / length if node.stretch_time_scale else 1.0
	if node.play_mode == AnimationNodeAnimation.PLAY_MODE_BACKWARD:
		position = animation.length - position
	return _holds.call(node.animation, position)


func _is_on_within(graph: AnimationNodeBlendTree, title: StringName, path: String) -> bool:
	var node: AnimationNode = graph.get_node(title)
	var own_path: String = path + title + "/"
	if node is AnimationRootNode:
		return _is_on(node, own_path)
	var inputs: Array = _leading_inputs(node, own_path)
	# In threes: a node, one of its inputs, and the node that feeds that input.
	var wires: Array = graph.get(&"node_connections")
	for index: int in range(0, wires.size(), 3):
		if wires[index] == title and wires[index + 1] in inputs:
			if _is_on_within(graph, wires[index + 2], path):
				return true
	return false


func _leading_inputs(node: AnimationNode, path: String) -> Array:
	var lead: int = 0
	if node is AnimationNodeTransition:
		lead = _tree.get(path + "current_index")
	elif node is AnimationNodeOneShot:
		lead = 1 if _tree.get(path + "internal_active") else 0
	elif node is AnimationNodeBlend2:
		lead = clampi(roundi(_tree.get(path + "blend_amount")), 0, 1)
	elif node is AnimationNodeBlend3:
		lead = clampi(roundi(_tree.get(path + "blend_amount")), -1, 1) + 1
	elif node is AnimationNodeAdd2:
		return [0, clampi(roundi(_tree.get(path + "add_amount")), 0, 1)]
	elif node is AnimationNodeAdd3:
		return [1, clampi(roundi(_tree.get(path + "add_amount")), -1, 1) + 1]
	# Under a filter, such as one for the upper body, the first input plays on.
	var is_added: bool = node is AnimationNodeOneShot and node.mix_mode == node.MIX_MODE_ADD
	return [0, lead] if node.filter_enabled or is_added else [lead]


static func _nearest_point(space: AnimationNode, position: Variant) -> int:
	var nearest: int = -1
	var least: float = INF
	for point: int in space.get_blend_point_count():
		var offset: Variant = space.get_blend_point_position(point) - position
		var distance: float = offset.length() if offset is Vector2 else absf(offset)
		if distance < least:
			nearest = point
			least = distance
	return nearest
