extends RefCounted
# Reads a tag from the current animation of a player. The player's own writes will not do, since in
# a blend they also come from the animation that is fading out, and leave out a key at 0.

signal turned(on: bool)

const _Keys := preload("keys.gd")

var _player: AnimationPlayer
var _keys: _Keys
var _key: int = -1
# Where the animation stood after the player's last pass. It is NAN before its first.
var _position: float = NAN
var _is_over: bool = false
var _just_finished: bool = false


func _init(player: AnimationPlayer, keys: _Keys) -> void:
	_player = player
	_keys = keys
	player.animation_started.connect(_on_started.unbind(1))
	player.animation_finished.connect(_on_finished.unbind(1))
	player.current_animation_changed.connect(_on_changed)
	player.mixer_applied.connect(_on_applied)


func start() -> void:
	if _player.is_playing() and _keys.exist():
		_on_started()


# Whether a write to `on` at this moment is the player's.
func is_writing() -> bool:
	if not is_instance_valid(_player) or not _player.is_playing() or not _keys.exist():
		return false
	return _player.current_animation_position != _position


func _on_started() -> void:
	_is_over = false
	_position = NAN
	_key = _find_key()
	if _keys.exist():
		turned.emit(_keys.is_on(_player.assigned_animation, _key))


func _on_applied() -> void:
	if _is_over or not _player.assigned_animation:
		return
	_position = _player.current_animation_position
	var key: int = _find_key()
	# Between two keys, what a script has set stands.
	if key != _key and key >= 0:
		turned.emit(_keys.is_on(_player.assigned_animation, key))
	_key = key


func _on_finished() -> void:
	_just_finished = true
	set_deferred(&"_just_finished", false)
	if not _player.is_playing():
		_end()


func _on_changed(animation: StringName) -> void:
	if animation:
		_on_started()
		if not _keys.exist():
			turned.emit(false)
	# The player reports "no animation" after an end, even if a handler has started the next one.
	elif not _just_finished:
		_end()


func _end() -> void:
	_is_over = true
	turned.emit(false)


func _find_key() -> int:
	return _keys.find(_player.assigned_animation, _player.current_animation_position)
