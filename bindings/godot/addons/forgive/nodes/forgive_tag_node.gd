@tool
@icon("../icons/tag.svg")
class_name ForgiveTagNode
extends Node
## One tag of its parent [ForgiveIntentsNode] or [ForgiveJumpNode], kept current with no script.
##
## To follow a property, a method or a sprite's frames, set [member source]. To open a window for
## part of an animation, key [member on] in that animation instead. The tag then follows the current
## animation alone, whatever is fading out, and is off if that has no key for it.

const _Keys := preload("../animation/keys.gd")
const _Names := preload("../editor/names.gd")
const _PlayerFollower := preload("../animation/player_follower.gd")
const _Probe := preload("probe.gd")
const _TreeFollower := preload("../animation/tree_follower.gd")

## The tag that it turns on and off.
@export var tag: StringName = &"":
	set(value):
		if on:
			_apply(false)
		tag = value
		if on:
			_apply(true)
		_Names.recheck(self)
## Whether the tag is on.
@export var on: bool = false:
	get:
		return _on
	set(value):
		if value and not _keys and is_node_ready():
			_find_mixer()
		if not _is_keyed():
			_turn(value)

@export_group("Follow")
## The node to follow. It is read before each tick, each press and each request that is consumed.
@export var source: Node:
	set(value):
		source = value
		_follow()
		notify_property_list_changed()
## A property of [member source], or a method with no arguments, such as [code]is_on_floor[/code].
## [code]state:name[/code] is a property of a property. For an animated sprite, leave it empty.
@export var property: String = "":
	set(value):
		property = value
		_follow()
## The tag is on while the property is any of these: a text, a number, a key of an enum in the
## source's script, or a node's name. With none, it is on while the property is true. For a sprite,
## they are its animations.
@export var values: PackedStringArray = []:
	set(value):
		values = value
		_follow()
## For a sprite, the first frame on which the tag is on.
@export_range(0, 30, 1, "or_greater") var first_frame: int = 0
## For a sprite, the last frame on which the tag is on, or -1 for its last.
@export_range(-1, 30, 1, "or_greater") var last_frame: int = -1
## Whether the tag is on when it would be off, as "air" is for [code]is_on_floor[/code].
@export var inverted: bool = false

@export_group("Animation")
## The player whose animations key [member on]. By default it is the one in the scene that does. The
## tag goes off when its animation ends, is stopped or gives way to another. It is read when the
## node becomes ready.
@export var animation_player: AnimationPlayer
## The tree whose animations key [member on], in place of a player. In a cross-fade the tag follows
## the new animation, and in a blend the one with the larger share. A script cannot set [member on]
## while the tree is active. It is read when the node becomes ready.
@export var animation_tree: AnimationTree

var _on: bool = false
var _probe: _Probe
var _keys: _Keys
var _follower: RefCounted
var _tree: AnimationTree
var _has_searched: bool = false


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	for fault: String in _get_configuration_warnings():
		push_error("forgive: %s: %s" % [get_path(), fault])
	if animation_tree or animation_player:
		_start(animation_tree if animation_tree else animation_player)
	_follow()


func _physics_process(_delta: float) -> void:
	if _probe and get_parent().auto_tick:
		_read()


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		_Names.follow(self, what)
	elif on and what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
		_apply(what == NOTIFICATION_ENTER_TREE)


func _validate_property(about: Dictionary) -> void:
	_Names.offer(about, {"tag": &"tags"})
	if Engine.is_editor_hint() and is_instance_valid(source):
		if about.name == "property":
			_Names.suggest(about, _Probe.list_properties(source))
		elif about.name == "values":
			_Names.suggest(about, _Probe.list_values(source))


func _get_configuration_warnings() -> PackedStringArray:
	var faults: PackedStringArray = []
	if get_parent() is not ForgiveNode:
		faults.append("Its parent must be a ForgiveIntentsNode or a ForgiveJumpNode.")
	if tag.is_empty():
		faults.append("It names no tag.")
	if is_instance_valid(source):
		faults += _Probe.new(source, property, values).faults()
	elif property or values:
		faults.append("Set `source` to the node that it follows.")
	if Engine.is_editor_hint() and not faults:
		faults += _Names.check_use(self)
	return faults


func _names(kind: StringName) -> Array:
	return [tag] if kind == &"tags" else []


func _follow() -> void:
	update_configuration_warnings()
	if not is_node_ready() or Engine.is_editor_hint():
		return
	var parent: ForgiveNode = get_parent() as ForgiveNode
	_probe = _Probe.new(source, property, values) if parent and is_instance_valid(source) else null
	if _probe and _probe.faults():
		_probe = null
	set_physics_process(_probe != null)
	if _probe:
		var priority: int = parent.process_physics_priority
		process_physics_priority = (priority if priority else parent._PRIORITY) - 1
		parent._want_tags(_read)


func _read() -> void:
	if _probe and is_inside_tree():
		var value: bool = (
			is_instance_valid(source) and _probe.holds(first_frame, last_frame) != inverted
		)
		# A rollback may have changed the parent's tag.
		if value != _on or value != get_parent()._driver._is_tag_on(tag):
			_on = value
			_apply(value)


# A mixer that is cut short writes no "off", so the tag must follow the one that keys it.
func _find_mixer() -> void:
	if _has_searched or Engine.is_editor_hint() or not is_inside_tree():
		return
	_has_searched = true
	var scene: Node = owner if owner else get_parent().get_parent()
	for kind: String in ["AnimationTree", "AnimationPlayer"] if scene else []:
		for mixer: AnimationMixer in scene.find_children("*", kind, true, false):
			if not _keys and mixer.active and _Keys.new(mixer, self).exist():
				_start(mixer)


func _start(mixer: AnimationMixer) -> void:
	_keys = _Keys.new(mixer, self)
	_tree = mixer as AnimationTree
	_follower = (
		_TreeFollower.new(_tree, _keys.is_on_at) if _tree else _PlayerFollower.new(mixer, _keys)
	)
	_follower.turned.connect(_on_keyed)
	if not _tree:
		_follower.start()


# Whether a write to `on` at this moment is the mixer's. While a tree runs, it alone decides.
func _is_keyed() -> bool:
	if _follower is _PlayerFollower:
		return _follower.is_writing()
	return is_instance_valid(_tree) and _tree.active and _keys.exist()


func _apply(value: bool) -> void:
	var parent: ForgiveNode = get_parent() as ForgiveNode
	if parent and tag and is_inside_tree() and not Engine.is_editor_hint():
		parent.set_tag(tag, value)


func _turn(value: bool) -> void:
	if _on or value:
		_apply(value)
	_on = value


func _on_keyed(value: bool) -> void:
	if value != _on and (not _tree or _keys.exist()):
		_turn(value)
