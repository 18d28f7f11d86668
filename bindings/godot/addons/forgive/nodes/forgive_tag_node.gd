@tool
@icon("../icons/tag.svg")
class_name ForgiveTagNode
extends Node
## One tag of its parent [ForgiveIntentsNode], as a property that an animation can key.
##
## Key [member on] in an animation's track to open a cancel or combo window for part of that
## animation. Set [member animation_player] or [member animation_tree] too. The tag then follows the
## current animation alone, whatever is fading out, and is off if that has no key for it.

const _PlayerFollower := preload("../animation/player_follower.gd")
const _TreeFollower := preload("../animation/tree_follower.gd")

## The tag that it turns on and off.
@export var tag: StringName = &"":
	set(value):
		if on:
			_apply(false)
		tag = value
		if on:
			_apply(true)
		update_configuration_warnings()
## Whether the tag is on.
@export var on: bool = false:
	get:
		return _on
	set(value):
		if not _follower or not _follower.is_writing():
			_turn(value)
## The player whose animations key [member on]. The tag goes off when its animation ends, is stopped
## or gives way to another. It is read when the node becomes ready.
@export var animation_player: AnimationPlayer
## The tree whose animations key [member on], in place of a player. In a cross-fade the tag follows
## the new animation, and in a blend the one with the larger share. A script cannot set [member on]
## while the tree is active. It is read when the node becomes ready.
@export var animation_tree: AnimationTree

var _on: bool = false
var _follower: RefCounted


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	for fault: String in _get_configuration_warnings():
		push_error("forgive: %s: %s" % [get_path(), fault])
	if animation_tree:
		_follower = _TreeFollower.new(animation_tree, self)
	elif animation_player:
		_follower = _PlayerFollower.new(animation_player, self)
	if _follower:
		_follower.turned.connect(_on_keyed)
		_follower.start()


func _notification(what: int) -> void:
	if on and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_apply(what == NOTIFICATION_ENTER_TREE)


func _get_configuration_warnings() -> PackedStringArray:
	var faults: PackedStringArray = []
	if get_parent() is not ForgiveIntentsNode:
		faults.append("Its parent must be a ForgiveIntentsNode.")
	if tag.is_empty():
		faults.append("It names no tag.")
	return faults


func _apply(value: bool) -> void:
	var parent: ForgiveIntentsNode = get_parent() as ForgiveIntentsNode
	if parent and tag and is_inside_tree() and not Engine.is_editor_hint():
		parent.set_tag(tag, value)


func _turn(value: bool) -> void:
	if _on or value:
		_apply(value)
	_on = value


func _on_keyed(value: bool) -> void:
	if value != _on:
		_turn(value)
