@tool
extends RefCounted
# Reads the animations of a player, a tree or a sprite, for the moves that go with them.

const _TreeFollower := preload("tree_follower.gd")
# A move with no more than this left runs out by itself, which leaves its late cancels open.
const _SLACK: float = 0.05

var _node: Node
var _tree: _TreeFollower
# The running move and its animation, and whether that has been seen to play.
var _move: Dictionary = {}
var _animation: StringName
var _has_played: bool = false
var _leads: bool = false


func _init(node: Node) -> void:
	_node = node
	if node is AnimationTree and not Engine.is_editor_hint():
		_tree = _TreeFollower.new(node, _is_the_moves)
		_tree.turned.connect(_on_turned)


func list() -> Array:
	if not is_instance_valid(_node):
		return []
	if _node is AnimationMixer:
		return _node.get_animation_list()
	return _node.sprite_frames.get_animation_names() if _node.get(&"sprite_frames") else []


# In seconds, or 0 if it has no such animation.
func get_length(animation: StringName) -> float:
	if String(animation) not in list():
		return 0.0
	var speed: float = absf(_node.speed_scale) if _node.get(&"speed_scale") else 1.0
	if _node is AnimationMixer:
		return _node.get_animation(animation).length / speed
	var frames: SpriteFrames = _node.sprite_frames
	var length: float = 0.0
	for frame: int in frames.get_frame_count(animation):
		length += frames.get_frame_duration(animation, frame)
	return length / maxf(frames.get_animation_speed(animation) * speed, 0.001)


# Whether `move`, from ForgiveIntents.get_move, has outlasted its animation.
func has_ended(move: Dictionary, animations: Dictionary) -> bool:
	if move and not (_move and move.action == _move.action and move.time >= _move.time):
		_animation = animations.get(move.action, move.action)
		_has_played = false
		_leads = false
	_move = move
	if not move or not is_instance_valid(_node):
		return false
	var is_playing: bool = _is_playing()
	_has_played = _has_played or is_playing
	var left: float = ForgiveNode.to_seconds(move.length - move.time)
	return _has_played and not is_playing and left > _SLACK


# An animation that is paused on its way has not ended.
func _is_playing() -> bool:
	if _node is AnimationTree:
		return _leads
	if _node is AnimationPlayer:
		if _node.assigned_animation != _animation:
			return false
		var place: float = _node.current_animation_position
		return _node.is_playing() or place > 0.0 and place < _node.current_animation_length
	if not _node.get(&"sprite_frames") or _node.animation != _animation:
		return false
	var frame: float = _node.frame + _node.frame_progress
	return (
		_node.is_playing()
		or frame > 0.0 and frame < _node.sprite_frames.get_frame_count(_animation)
	)


func _is_the_moves(animation: StringName, _position: float) -> bool:
	return animation == _animation


func _on_turned(leads: bool) -> void:
	_leads = leads
