//! What a changed file keeps, and what it replaces.

use crate::*;

const TOP: &str = "buttons = ['A', 'B']\ntags = ['busy']\n[actions]\n";

struct Game {
    intents: Intents,
    now: Time,
}

impl Game {
    fn new(actions: &str) -> Self {
        let mut intents = loaded(&format!("{TOP}{actions}"));
        intents.start_capture(1 << 16).unwrap();
        let mut game = Self { intents, now: 0 };
        game.hold("5", 1);
        game
    }

    fn reload(&mut self, actions: &str) {
        self.intents.load_rules(format!("{TOP}{actions}")).unwrap();
    }

    fn hold(&mut self, sample: &str, ticks: Time) {
        for _ in 0..ticks {
            self.now += 1;
            self.intents.feed(&room::sample(sample), self.now).unwrap();
        }
    }

    fn take(&mut self, name: &str) -> Option<Intent> {
        let action = self.intents.find_action(name).unwrap();
        self.intents.try_consume(action, self.now).unwrap()
    }
}

#[test]
fn a_waiting_request_stays_held_and_follows_its_new_window() {
    let mut game = Game::new("a = { patterns = 'A', window = '3f' }");
    game.hold("A", 2);
    game.reload("new.patterns = 'B'\na = { patterns = 'A', window = '9f' }");
    game.hold("A", 8);
    assert!(game.intents.pending().next().unwrap().held);
    let intent = game.take("a").unwrap();
    assert_eq!((intent.action, intent.requested_at), (Action(0), 2));
    assert_eq!(game.intents.stats().requested, 1);
}

#[test]
fn a_charge_a_motion_a_hold_and_half_a_chord_go_on() {
    for (pattern, before, ticks, after, more) in [
        ("[4]6A", "4", 40, ["4", "6A"], 5),
        ("236A", "2", 1, ["3", "6A"], 1),
        ("[A]", "A", 10, ["A", "A"], 3),
        ("A+B", "A", 1, ["A", "AB"], 1),
        ("A wait", "A", 1, ["5", "5"], 6),
    ] {
        let mut game = Game::new(&format!("a.patterns = '{pattern}'"));
        game.hold(before, ticks);
        game.reload(&format!(
            "new.patterns = ['[8]', '66']\na.patterns = ['44', '{pattern} gap=12f']"
        ));
        after.into_iter().for_each(|sample| game.hold(sample, more));
        assert!(game.take("a").is_some(), "{pattern}");
    }
}

#[test]
fn a_press_that_waits_on_a_pattern_that_changes_still_comes_out() {
    for (before, after) in [
        ("a.patterns = '[A:30f]'", "a.patterns = '[A:1f]'"),
        ("a.patterns = 'A'\nb.patterns = 'A+B'", "a.patterns = 'A'"),
        ("a.patterns = 'A wait'", "a.patterns = 'B'"),
    ] {
        let mut game = Game::new(before);
        game.hold("A", 2);
        assert_eq!(game.take("a"), None);
        game.reload(after);
        game.hold("A", 1);
        assert!(game.take("a").is_some(), "{after}");
    }
}

#[test]
fn actions_that_swap_queues_lose_nothing_on_the_way() {
    let file = |a, b| format!("a.queue = '{a}'\nb.queue = '{b}'\n[queues.x]\n[queues.y]");
    let mut game = Game::new(&file("x", "y"));
    (0..2).for_each(|id| game.intents.request(Action(id), None, 1).unwrap());
    game.reload(&file("y", "x"));
    assert!(game.take("a").is_some() && game.take("b").is_some());
}

#[test]
fn an_action_that_leaves_the_file_is_gone_and_gets_its_number_back() {
    let (both, one) = ("a.patterns = 'A'\nb.patterns = 'B'", "a.patterns = 'A'");
    let mut game = Game::new(both);
    game.hold("B", 1);
    let earlier = snapshot(&game.intents);
    game.reload(one);
    let mut fresh = Game::new(one).intents;
    assert_eq!(game.intents.config_checksum(), fresh.config_checksum());
    fresh.load(&snapshot(&game.intents), Load::Restore).unwrap();
    assert!(
        game.intents.find_action("b").is_err() && game.intents.request(Action(1), None, 2).is_err()
    );
    assert_eq!(game.intents.stats().cancelled(Reason::Game), 1);
    let capture = Capture::read(&game.intents.save_capture().unwrap()).unwrap();
    assert!(matches!(capture.presses()[0].fate, Fate::Lost(why) if why.cause == Cause::Cancelled));
    assert_eq!(capture.action_name(Action(1)), Some("b"));

    // A rollback can still reach across the reload.
    game.intents.load(&earlier, Load::Replay).unwrap();
    assert_eq!(game.intents.pending().count(), 0);
    game.reload("c = {}\nb = {}");
    let found = ["b", "c"].map(|name| game.intents.find_action(name));
    assert_eq!(found, [Ok(Action(1)), Ok(Action(2))]);
}

#[test]
fn renaming_never_uses_up_the_numbers() {
    let mut intents = loaded("tags = 'kept'");
    for round in 1..300 {
        let text = format!("tags = ['t{round}', 'kept']\n[actions.a{round}]\n[queues.q{round}]");
        intents.load_rules(text).unwrap();
        assert_eq!(intents.find_tag("kept"), Ok(0));
        assert_eq!(
            intents.find_tag(&format!("t{round}")),
            Ok(1 + (round - 1) % 63)
        );
        assert_eq!(
            intents.find_action(&format!("a{round}")),
            Ok(Action((round - 1) as u8))
        );
        assert!(intents.find_tag(&format!("t{}", round - 1)).is_err());
    }
}

#[test]
fn what_the_games_code_set_outlasts_the_files() {
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    let mut controls = intents.controls();
    (controls.stick_on, controls.gap) = (9000, 20);
    intents.set_controls(controls).unwrap();
    intents.name_buttons("mine", 1 << 9).unwrap();
    intents.bind(Action(0), "mine").unwrap();
    intents.load_rules(FIGHTER).unwrap();
    assert_eq!(
        (intents.controls().stick_on, intents.controls().gap),
        (9000, 10)
    );

    let jab = intents.find_action("jab").unwrap();
    intents.bind(jab, "D").unwrap();
    intents.name_action(jab, "Left jab").unwrap();
    let checksum = intents.config_checksum();
    intents.load_rules(FIGHTER).unwrap();
    assert_eq!(intents.config_checksum(), checksum);
    assert_eq!(
        ["jab", "left jab"].map(|name| intents.find_action(name)),
        [Ok(jab), Ok(jab)]
    );

    intents.load_rules("# nothing").unwrap();
    assert_eq!(
        (intents.controls(), intents.config()),
        (controls, IntentsConfig::new(60))
    );
    assert_eq!(Vec::from_iter(intents.patterns(Action(0))), ["mine"]);
    assert!(intents.find_buttons("mine").is_ok() && intents.find_buttons("P").is_err());
    assert!(intents.queue_config(1).is_err());
}

#[test]
fn a_jump_keeps_its_press_and_goes_back_to_the_games_settings() {
    let mut config = JumpConfig::new(60);
    config.coyote_window = 9;
    let mut jump = Jump::new(config).unwrap();
    jump.start_capture(1 << 14).unwrap();
    jump.request(0);
    assert_eq!(jump.try_consume(5), Ok(None));
    jump.load_rules("[jump]\nbuffer_window = '10f'\ncoyote_window = 0")
        .unwrap();
    jump.on_landed(10).unwrap();
    assert_eq!(jump.try_consume(10).unwrap().unwrap().waited, 10);
    jump.load_rules("tags = []").unwrap();
    assert_eq!(jump.config(), config);
    let capture = Capture::read(&jump.save_capture().unwrap()).unwrap();
    assert_eq!(capture.presses()[0].fate, Fate::Used);
}

/// It has a reload that removes "b", and a later block whose settings list "b" as removed.
#[test]
fn a_stored_capture_with_a_reload_reads() {
    let capture = Capture::read(include_bytes!("reload.fgvc")).unwrap();
    let first = &capture.presses()[0];
    assert_eq!(capture.action_name(first.action), Some("b"));
    assert!(matches!(first.fate, Fate::Lost(why) if why.cause == Cause::Cancelled));
    assert!(
        capture.presses()[1..]
            .iter()
            .all(|press| press.fate == Fate::Used)
    );
}
