extends RigidBody2D
## A rigid body that finds its own floor.

@onready var jump: ForgiveJumpNode = $ForgiveJumpNode


func _integrate_forces(physics: PhysicsDirectBodyState2D) -> void:
	var grounded: bool = false
	for contact: int in physics.get_contact_count():
		grounded = grounded or physics.get_contact_local_normal(contact).y < -0.7
	jump.set_grounded(grounded)
	if jump.try_consume():
		physics.linear_velocity.y = -400.0
