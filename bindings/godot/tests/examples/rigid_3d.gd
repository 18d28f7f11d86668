extends RigidBody3D
## A rigid body with a ray cast for its feet.

@onready var jump: ForgiveJumpNode = $ForgiveJumpNode


func _physics_process(_delta: float) -> void:
	$Feet.force_raycast_update()
	jump.set_grounded($Feet.is_colliding())
	if jump.try_consume():
		linear_velocity.y = 4.0
