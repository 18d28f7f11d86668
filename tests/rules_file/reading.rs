//! What a file means.

use crate::*;
use fastrand::Rng;

/// `fighter.toml` as calls.
fn in_code(rate: Time) -> Intents {
    let frames = |count: Time| (count * rate + 30) / 60;
    let [busy, menu, cancel] = [1, 2, 4].map(Tags);
    let mut config = IntentsConfig::new(rate);
    config.tags_run_in_freeze = menu;
    let mut intents = Intents::new(config).unwrap();
    for (name, mask) in [("A", 1), ("B", 2), ("C", 4), ("D", 8), ("P", 3)] {
        intents.name_buttons(name, mask).unwrap();
    }
    let mut controls = intents.controls();
    (controls.gap, controls.charge) = (frames(10), frames(6));
    controls.opposites_x = Opposites::Last;
    intents.set_controls(controls).unwrap();
    let mut queue = QueueConfig::default();
    (queue.depth, queue.when_full) = (2, WhenFull::OldestWins);
    intents.define_queue(1, queue).unwrap();

    let mut usual = ActionConfig::new(rate);
    (usual.window, usual.blocked_by, usual.dropped_by) = (frames(8), busy, menu);
    let mut rules = [usual; 7];
    (rules[0].queue, rules[1].queue) = (1, 1);
    (rules[2].cancel_windows, rules[2].cancellable) = (cancel, busy);
    rules[3].priority = 1;
    rules[4].hold_limit = frames(30);
    rules[5].blocked_by = Tags::NONE;
    rules[6].sample = Sample::AtExecution;
    let patterns: [&[&str]; 7] = [
        &["A wait gap=50ms"],
        &["B", "B*2 within=100ms"],
        &["236P", "23]P["],
        &["[4]6P"],
        &["A+C"],
        &["<C:5f>"],
        &["[C:5f]", "[2:4f] repeat=100ms"],
    ];
    for ((action, rule), patterns) in (0..).map(Action).zip(rules).zip(patterns) {
        intents.define(action, rule).unwrap();
        patterns
            .iter()
            .for_each(|text| intents.bind(action, text).unwrap());
    }
    intents
}

#[test]
fn a_file_and_the_same_rules_in_code_give_the_same_checksum_and_play() {
    for rate in [60, 1_000_000] {
        let mut both = [loaded_at(rate, FIGHTER), in_code(rate)];
        assert_eq!(both[0].config_checksum(), both[1].config_checksum());
        let mut made = [0; 7];
        for (tick, sample) in (0..).zip(player::samples(&mut Rng::with_seed(1), 6000)) {
            let now = tick * rate / 60;
            let [file, code] = both.each_mut().map(|intents| {
                intents.set_tags(Tags(1), tick % 20 < 9, now).unwrap();
                intents.feed(&sample, now).unwrap();
                (intents.try_consume_next(now).unwrap(), intents.checksum())
            });
            assert_eq!(file, code);
            file.0
                .inspect(|intent| made[usize::from(intent.action.0)] += 1);
        }
        assert!(!made.contains(&0), "{made:?}");

        let mut config = JumpConfig::new(rate);
        (config.buffer_window, config.coyote_window) = (rate * 15 / 100, rate / 12);
        (config.air_jumps, config.drop_on_release) = (1, true);
        let mut jump = Jump::new(JumpConfig::new(rate)).unwrap();
        jump.load_rules(FIGHTER).unwrap();
        assert_eq!(jump.config(), config);
        assert_eq!(
            jump.config_checksum(),
            Jump::new(config).unwrap().config_checksum()
        );
    }
}

#[test]
fn the_checksum_is_the_one_that_the_c_client_expects() {
    let source = include_str!("../clients/rules_file.c");
    let rules = source
        .split_once("*rules =")
        .unwrap()
        .1
        .split_once(';')
        .unwrap()
        .0;
    let rules = String::from_iter(rules.split('"').skip(1).step_by(2)).replace("\\n", "\n");
    let checksum = format!("UINT64_C({:#x})", loaded(&rules).config_checksum());
    assert!(source.contains(&checksum), "{checksum}");
}

#[test]
fn the_ways_to_save_and_type_a_file_make_no_difference() {
    let typed = [
        format!("\u{feff}{FIGHTER}"),
        FIGHTER.replace('\n', "\r\n"),
        FIGHTER.replace('"', "'"),
        FIGHTER.to_uppercase().replace("TRUE", "true"),
        FIGHTER
            .replace("\"busy\"]", "' Busy ']")
            .replace("actions.jab", "actions.' jab'"),
        FIGHTER
            .replace("[\"menu\"]", "\"menu\"")
            .replace("[\"A+C\"]", "\"a + c\""),
        FIGHTER
            .replace("\"8f\"", "\" 8 F \"")
            .replace("0.5s", ".50S")
            .replace("0.1s", "100.0ms"),
        FIGHTER.trim_end().into(),
    ];
    for text in typed {
        let intents = loaded(&text);
        assert_eq!(
            intents.config_checksum(),
            loaded(FIGHTER).config_checksum(),
            "{text}"
        );
        assert_eq!(intents.find_action(" JAB "), Ok(Action(0)));
        assert_eq!(
            (intents.find_tag("Menu"), intents.find_buttons("p")),
            (Ok(1), Ok(3))
        );
    }
    assert_eq!(
        loaded("tags = ['x', 'UNE\u{a0}ÉPÉE']").find_tag("une épée"),
        Ok(1)
    );
}

#[test]
fn a_time_goes_to_the_nearest_unit_and_a_frame_follows_frame_rate() {
    for (rate, top, time, expected) in [
        (60, "", "110ms", 7),
        (120, "", "5f", 10),
        (1_000_000, "", "10f", 166_667),
        (1_000_000, "", "16.667ms", 16_667),
        (1_000_000, "", "1.5f", 25_000),
        (60, "frame_rate = 30", "5f", 10),
    ] {
        let text = format!("{top}\n[actions.a]\nwindow = '{time}'\npatterns = '[#0:{time}]'");
        let mut intents = loaded_at(rate, &text);
        assert_eq!(intents.action_config(Action(0)).unwrap().window, expected);
        // The pattern keeps its file's frames when it is read again.
        intents.set_controls(intents.controls()).unwrap();
        intents.feed(&room::sample("5"), 0).unwrap();
        intents.feed(&room::sample("A"), 0).unwrap();
        assert_eq!(intents.next_change(), Some(expected));
    }
}

#[test]
fn names_get_the_lowest_free_numbers_and_those_that_the_game_gave_stay() {
    let mut intents = Intents::new(IntentsConfig::new(60)).unwrap();
    intents.name_action(Action(9), "Boom").unwrap();
    intents.name_action(Action(0), "mine").unwrap();
    intents.define(Action(2), ActionConfig::new(60)).unwrap();
    intents.define_queue(1, QueueConfig::default()).unwrap();
    intents.name_tag(0, "cancel").unwrap();
    intents.load_rules(FIGHTER).unwrap();
    let names = ["mine", "jab", "strong", "fireball", "boom", "throw"];
    assert_eq!(
        names.map(|name| intents.find_action(name).unwrap().0),
        [0, 1, 3, 4, 9, 5]
    );
    assert_eq!(
        ["busy", "menu", "cancel"].map(|name| intents.find_tag(name).unwrap()),
        [1, 2, 0]
    );
    let jab = intents.action_config(Action(1)).unwrap();
    assert_eq!((jab.queue, jab.blocked_by), (2, Tags(2)));
    assert_eq!(
        Vec::from_iter(intents.patterns(Action(4))),
        ["236P", "23]P["]
    );
    let error = intents.find_action("firebal").unwrap_err().to_string();
    assert_eq!(
        error,
        "there is no action \"firebal\"; the nearest is \"fireball\""
    );
    let found = allocation_counter::measure(|| _ = intents.find_action("MINE").unwrap());
    assert_eq!(found.count_total, 0);
}

#[test]
fn an_object_without_telemetry_takes_a_file_with_a_trace() {
    let text = "jump = { trace_capacity = 8, air_jumps = 2 }\nintents.trace_capacity = 8";
    let mut jump = Jump::without_telemetry(JumpConfig::new(60)).unwrap();
    jump.load_rules(text).unwrap();
    assert_eq!(
        (jump.config().trace_capacity, jump.config().air_jumps),
        (0, 2)
    );
    let mut intents = Intents::without_telemetry(IntentsConfig::new(60)).unwrap();
    intents.load_rules(text).unwrap();
    assert_eq!(loaded(text).config().trace_capacity, 8);
}
