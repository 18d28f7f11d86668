//! Starts the addon's panel in the editor, so that there is no plugin to enable.

use godot::classes::{EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct ForgiveEditor {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for ForgiveEditor {
    fn ready(&mut self) {
        if let Ok(mut script) = try_load::<GDScript>("res://addons/forgive/editor/plugin.gd")
            && let Ok(plugin) = script.instantiate(&[]).try_to::<Gd<Node>>()
        {
            self.base_mut().add_child(&plugin);
        }
    }
}
