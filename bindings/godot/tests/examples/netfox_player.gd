extends CharacterBody2D
## A character in the form that netfox rolls back.

## The node that gathers the player's input. netfox sets its properties for each tick.
var input: Object

@onready var jump: ForgiveJumpNode = $ForgiveJumpNode


func _rollback_tick(delta: float, _tick: int, _is_fresh: bool) -> void:
	# The body remembers the floor of its last slide, which a rollback does not take back.
	var kept: Array[Vector2] = [position, velocity]
	velocity = up_direction
	move_and_slide()
	position = kept[0]
	velocity = kept[1] + get_gravity() * delta
	if velocity.y >= 0.0:
		apply_floor_snap()

	jump.set_button(input.jump)
	jump.advance(delta)
	if jump.try_consume():
		velocity.y = -400.0
	move_and_slide()
