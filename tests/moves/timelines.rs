//! What two whole characters do, in every way that a game can drive a buffer.

use crate::game::{Game, Way};
use crate::{FIGHTER, HERO, MANUAL};

macro_rules! timelines {
    ($($name:ident: $rules:ident, $script:literal => $moves:literal;)*) => {$(
        #[test]
        fn $name() {
            for way in Way::ALL {
                assert_eq!(Game::driven($rules, way).play($script), $moves, "{way:?}");
            }
        }
    )*};
}

timelines! {
    the_manuals_chain: MANUAL, "1:light 10:light 44:light" => "slash1@1 slash2@15 slash3@44";
    the_manuals_stance: MANUAL, "0+air 1:light 8:light 10-air 10!" => "air_slash@1 slash1@10";
    the_manuals_cancels: MANUAL,
        "1:heavy 13+hit 13~19 15:heavy 100:heavy 115:dodge" => "smash@1 launcher@19 smash@100 roll@120";
    the_manuals_cooldown: MANUAL,
        "1=2 2=3 3=6 4:light 51=2 52=3 53=6 54:light 117=2 118=3 119=6 120:light"
        => "whirl@4 slash1@54 whirl@124";
    a_chain_on_one_button: HERO, "1:light 8:light 25:light" => "slash1@1 slash2@15 slash3@31";
    a_slightly_late_press_continues_the_chain: HERO, "1:light 30:light" => "slash1@1 slash2@30";
    a_later_one_starts_it_again: HERO, "1:light 31:light" => "slash1@1 slash1@31";
    a_press_too_early_for_the_cancel_expires: HERO,
        "1:light 8:light 18:light" => "slash1@1 slash2@15";
    a_hit_opens_the_launcher: HERO, "1:light 6+hit 8:heavy" => "slash1@1 launcher@11";
    with_no_hit_the_plain_move_waits_its_turn: HERO, "1:light 14:heavy" => "slash1@1 smash@25";
    a_hit_belongs_to_one_move: HERO, "1:light 6+hit 8:light 26:heavy" => "slash1@1 slash2@15";
    the_same_button_in_the_air: HERO, "0+air 1:light" => "air_slash@1";
    a_press_just_before_landing: HERO,
        "0+air 1:light 15:light 18-air 18!" => "air_slash@1 slash1@18";
    a_context_button: HERO, "1:use 4+at_door 20+enemy_down 22:use" => "open@4 finisher@22";
    hit_stop_holds_the_move_and_the_press: HERO, "1:light 5~11 7:light" => "slash1@1 slash2@21";
    a_cooldown_falls_back_unless_it_is_nearly_over: HERO,
        "1=skill 3:light 60:light 115:light" => "whirl@3 slash1@60 whirl@123";
    no_fallback: HERO, "1=skill 3:heavy 100:heavy" => "meteor@3";
    being_hit_breaks_the_chain: HERO,
        "1:light 5+stunned 5! 16:light 20-stunned" => "slash1@1 slash1@20";
    a_roll_cancels_a_slash: HERO, "1:light 4:dodge" => "slash1@1 roll@9";
    an_action_with_no_length_does_not_wait: HERO,
        "1:light 2=dodge 20:light" => "slash1@1 sprint@17 slash2@20";
    a_motion_in_the_air_gives_the_normal: FIGHTER, "0+air 1=2 3=3 5=6 6:LP" => "air_jab@6";
    two_punches_with_meter: FIGHTER, "0+meter 1=2 3=3 5=6 6=6,LP,MP" => "ex_fireball@6";
    two_punches_with_no_meter: FIGHTER, "1=2 3=3 5=6 6=6,LP,MP" => "fireball@6";
    a_second_punch_two_ticks_late: FIGHTER,
        "0+meter 1=2 3=3 5=6 6=6,LP 8=6,LP,MP" => "fireball@6 ex_fireball@8";
    a_throw_cancels_its_own_first_press: FIGHTER, "1=LP 3=LP,LK" => "jab@1 throw@3";
    a_super_outranks_a_chord: FIGHTER,
        "0+meter 0+full_meter 1=2 3=3 5=6 7=2 9=3 11=6 12=6,LP,MP" => "super@12";
    a_special_cancel_through_hit_stop: FIGHTER,
        "1=2 2:MK 10+hit 10~20 12=3 14=6 15:HP" => "low_forward@2 fireball@20";
    a_motion_that_cannot_run_in_time_gives_the_chain: FIGHTER,
        "1:LP 3=2 5=3 7=6 8:LP" => "jab@1 jab@8";
    a_motion_that_can_run_in_time_is_waited_for: FIGHTER,
        "1:LP 3=2 5=3 7=6 10:LP" => "jab@1 fireball@13";
    a_charge_through_a_cross_up: FIGHTER, "1=4 31=6,< 61=4,< 63:MK" => "boom@63";
    walking_forward_is_no_charge: FIGHTER, "1=6 61=6,< 63=4,< 65:MK" => "forward@65";
    a_third_punch_belongs_to_the_chord: FIGHTER,
        "0+meter 1=2 3=3 5=6 6=6,LP,MP 8=6,LP,MP,HP" => "ex_fireball@6";
    a_late_second_punch_with_no_meter_leaves_the_fireball: FIGHTER,
        "1=2 3=3 5=6 6=6,LP 8=6,LP,MP" => "fireball@6";
    a_late_second_punch_leaves_a_super: FIGHTER,
        "0+meter 0+full_meter 1=2 3=3 5=6 7=2 9=3 11=6 12=6,LP 14=6,LP,MP" => "super@12";
    a_chord_takes_over_a_press_that_waits: FIGHTER, "1:LP 10=LK 12=LK,LP" => "jab@1 throw@13";
    a_chord_cancels_only_where_it_could_have_started: FIGHTER,
        "1:LP 8=LP 10=LP,LK" => "jab@1 jab@8";
    a_chord_takes_the_cancel_that_its_first_press_took: FIGHTER,
        "0+meter 1=2 2:MK 9+hit 9=3 11=6 15=6,LP 17=6,LP,MP"
        => "low_forward@2 fireball@15 ex_fireball@17";
    a_chord_that_is_too_late_is_two_presses: FIGHTER, "1=LP 5=LP,LK" => "jab@1";
}
