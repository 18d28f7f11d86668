extends Node
## A player's input in the form that netfox gathers. With netfox it extends BaseNetInput.

var jump: bool = false

var _was_tapped: bool = false


func _process(_delta: float) -> void:
	_was_tapped = _was_tapped or Input.is_action_just_pressed(&"jump")


func _gather() -> void:
	jump = _was_tapped or Input.is_action_pressed(&"jump")
	_was_tapped = false
