extends CharacterBody2D
## A character in the form that netfox rolls back.

## The node that gathers the player's input. netfox sets its properties for each tick.
var input: Object

@onready var jump: ForgiveJumpNode = $ForgiveJumpNode


func _rollback_tick(delta: float, _tick: int, _is_fresh: bool) -> void:
	# A rollback moves the body by its position, so this finds its floor again.
	var kept: Vector2 = velocity
	velocity = Vector2.ZERO
	move_and_slide()
	velocity = kept + get_gravity() * delta

	jump.set_button(input.jump)
	jump.advance(delta)
	if jump.try_consume():
		velocity.y = -400.0
	move_and_slide()
