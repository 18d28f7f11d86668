extends CharacterBody2D
## A character whose states decide when it may jump.

enum State { FREE, ATTACKING }

var state: State = State.FREE

@onready var jump: ForgiveJumpNode = $ForgiveJumpNode


func enter(next: State) -> void:
	state = next
	jump.set_blocked(state == State.ATTACKING)


func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	if jump.try_consume():
		velocity.y = -400.0
		enter(State.FREE)
	move_and_slide()
