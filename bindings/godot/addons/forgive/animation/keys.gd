extends RefCounted
# Finds the keys that a mixer's animations have for one node's `on`.

var _mixer: AnimationMixer
var _node: Node
# Each animation that keys it, with its track. It is null until it is needed.
var _tracks: Variant = null


func _init(mixer: AnimationMixer, node: Node) -> void:
	_mixer = mixer
	_node = node
	mixer.caches_cleared.connect(_forget)
	mixer.animation_list_changed.connect(_forget)


func exist() -> bool:
	return not _find_tracks().is_empty()


# The latest key at or before the position, or -1.
func find(animation: StringName, position: float) -> int:
	var track: int = _find_tracks().get(animation, -1)
	return _mixer.get_animation(animation).track_find_key(track, position) if track >= 0 else -1


func is_on(animation: StringName, key: int) -> bool:
	return key >= 0 and _mixer.get_animation(animation).track_get_key_value(_tracks[animation], key)


func is_on_at(animation: StringName, position: float) -> bool:
	return is_on(animation, find(animation, position))


func _forget() -> void:
	_tracks = null


func _find_tracks() -> Dictionary:
	if _tracks != null:
		return _tracks
	var root: Node = _mixer.get_node_or_null(_mixer.root_node)
	if not root:
		return {}
	_tracks = {}
	for title: StringName in _mixer.get_animation_list():
		var animation: Animation = _mixer.get_animation(title)
		for track: int in animation.get_track_count():
			var path: NodePath = animation.track_get_path(track)
			if (
				animation.track_get_type(track) == Animation.TYPE_VALUE
				and animation.track_is_enabled(track)
				and path.get_concatenated_subnames() == &"on"
				and root.get_node_or_null(path) == _node
			):
				_tracks[title] = track
	return _tracks
