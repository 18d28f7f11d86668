//! A config belongs to one clock.

use crate::support::*;
use forgive::*;

fn is_refused(result: Result<()>) -> bool {
    matches!(result, Err(Error::Argument(cause)) if cause.contains("_per_second"))
}

#[test]
fn a_config_for_another_rate_is_refused_and_changes_nothing() {
    let mut jump = Jump::new(JumpConfig::new(1000)).unwrap();
    let mut coyote = Coyote::new(CoyoteConfig::new(1000)).unwrap();
    let mut intents = Intents::new(IntentsConfig::new(1000)).unwrap();
    assert!(is_refused(jump.configure(JumpConfig::new(60))));
    assert!(is_refused(coyote.configure(CoyoteConfig::new(60))));
    assert!(is_refused(intents.configure(IntentsConfig::new(60))));
    assert!(is_refused(intents.define(LIGHT, ActionConfig::new(60))));
    assert!(is_refused(intents.set_controls(ControlsConfig::new(60))));
    assert_eq!(jump.config(), JumpConfig::new(1000));
    assert_eq!(intents.controls(), ControlsConfig::new(1000));
    assert!(intents.action_config(LIGHT).is_err());
}

#[test]
fn a_rate_that_was_changed_under_its_defaults_is_refused() {
    let jump = tuned(JumpConfig::new(60), |config| config.units_per_second = 1000);
    assert!(is_refused(Jump::new(jump).map(drop)));
    let client = tuned(ClientConfig::new(60), |config| {
        config.frames_per_second = 240
    });
    assert!(is_refused(Client::new(client).map(drop)));
}

#[test]
fn a_buffer_gives_its_present_rules_to_edit() {
    let mut intents = intents_with(|rule| rule.window = 9);
    assert_eq!(
        intents.action_config(LIGHT),
        Ok(rule(|rule| rule.window = 9))
    );
    assert!(intents.queue_config(1).is_err());
    let queue = tuned(QueueConfig::default(), |queue| queue.depth = 3);
    intents.define_queue(1, queue).unwrap();
    assert_eq!(intents.queue_config(1), Ok(queue));
}
