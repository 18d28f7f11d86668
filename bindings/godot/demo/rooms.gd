extends CanvasLayer
## The buttons that lead from one of the demo's scenes to another.

const SCENES: Dictionary = {
	"Jumps": "res://demo.tscn",
	"Dojo": "res://dojo/dojo.tscn",
	"Network": "res://net/net.tscn",
}


func _ready() -> void:
	var row: HBoxContainer = HBoxContainer.new()
	row.position = Vector2(36.0, 680.0)
	add_child(row)
	for title: String in SCENES:
		var button: Button = Button.new()
		button.text = title
		# A button that kept the focus would take the space bar.
		button.focus_mode = Control.FOCUS_NONE
		button.pressed.connect(get_tree().change_scene_to_file.bind(SCENES[title]))
		row.add_child(button)
