// Checks that each recipe does what the manual says of it.
#include "../../tests/clients/check.h"
#include "actions.hpp"
#include "causes.hpp"
#include "jump.hpp"
#include "moves.hpp"
#include "multiplayer.hpp"
#include "patterns.hpp"
#include "rollback.hpp"
#include "rules_file.hpp"

#include <cstring>
#include <filesystem>
#include <random>

namespace {

std::minstd_rand dice;

bool one_in(unsigned sides) {
    return dice() % sides == 0;
}

void the_port_jumps_on_the_same_ticks_as_the_counters() {
    Counters counters;
    Ported ported;
    int jumps = 0;
    bool on_ground = false;
    for (int tick = 0; tick < 100000; ++tick) {
        on_ground ^= one_in(6);
        const bool pressed = one_in(8), expected = counters.jumps(tick, pressed, on_ground);
        CHECK(ported.jumps(tick, pressed, on_ground) == expected);
        jumps += expected;
    }
    const fgv_stats stats = ported.jump.get_stats();
    CHECK(jumps > 1000 && stats.rescued_by_buffer > 100 && stats.rescued_by_coyote > 100);
}

void a_tap_is_a_short_hop_whether_it_ends_before_or_after_the_jump() {
    for (const int released_at : {1, 3, 9}) {
        Hero hero;
        hero.jump.request(0);
        for (int tick = 0; tick < 5; ++tick) {
            hero.jump.set_grounded(tick == 2, tick);
            hero.hop(tick, tick == released_at);
        }
        CHECK(hero.velocity_y == (released_at == 9 ? 8.0f : 4.0f));
    }
}

// The hit is on tick 2, before or after that tick's query.
void hit_stop_adds_exactly_its_ticks_to_a_window() {
    for (const bool is_early : {true, false}) {
        const int last = 6 + (is_early ? 5 : 4);
        for (const int lands_at : {3, last, last + 1}) {
            Hero hero;
            hero.jump.request(0);
            int jumped_at = -1;
            for (int tick = 0; tick < 20; ++tick) {
                if (tick == 2 && is_early)
                    hero.on_hit(tick);
                if (hero.climb(tick, 0, tick >= lands_at))
                    jumped_at = tick;
                if (tick == 2 && !is_early)
                    hero.on_hit(tick);
            }

            CHECK(jumped_at == (lands_at == 3 ? 7 : lands_at == last ? last : -1));
        }
    }
}

void a_pickup_gives_its_jump_at_once_and_a_new_level_keeps_it() {
    Hero hero;
    int64_t tick = 5000;
    hero.jump.request(tick);
    CHECK(!hero.jump.try_consume(tick));
    hero.pick_up_wings();
    for (int level = 0; level < 2; ++level) {
        hero.jump.request(tick);
        CHECK(hero.jump.try_consume(tick)->source == FGV_JUMP_AIR);
        hero.start_level(tick);
    }
    CHECK_OK(hero.jump.error());
}

void the_press_that_closes_a_menu_does_not_jump() {
    Hero hero;
    for (int tick = 0; tick < 20; ++tick) {
        hero.follow_menu(tick, tick < 5);
        hero.read_keys(tick, tick == 5 || tick == 15, false);
        CHECK(hero.climb(tick, 0, true) == (tick == 15));
    }
}

void the_same_wall_gives_no_second_jump_until_another_or_the_ground() {
    Hero hero;
    int64_t tick = 0;
    const auto jumps_from = [&](int wall) {
        hero.climb(tick += 20, 0, false);
        hero.jump.request(tick += 20);
        return hero.climb(tick, wall, false);
    };
    hero.climb(tick, 0, true);
    CHECK(jumps_from(1) && !jumps_from(1) && jumps_from(-1) && jumps_from(1));
    hero.climb(tick += 20, 0, true);
    CHECK(jumps_from(1));
}

void an_attack_does_not_push_out_a_dodge_whose_icon_then_empties() {
    Fighter fighter;
    fighter.intents.request(Move::Dodge, 0), fighter.intents.request(Move::Attack, 0);
    for (const auto &[tick, shade] : {std::pair{0, 1.0f}, {30, 0.25f}, {40, 0.0f}}) {
        fighter.update(tick);
        CHECK(fighter.icon_shade == shade);
    }
}

void the_history_has_the_calls_of_an_input_buffer() {
    CHECK(use_as_input_buffer() == std::pair<uint32_t, size_t>{103, 2});
}

// The other player's button arrives 4 ticks late, and is predicted to stay as it was.
void a_peer_that_rolls_back_ends_as_one_that_knew_the_inputs() {
    constexpr size_t ticks = 2000, delay = 4;
    std::vector<bool> down(ticks);
    for (size_t tick = 1; tick < ticks - delay - 1; ++tick)
        down[tick] = down[tick - 1] != one_in(7);
    Peer peer, straight;
    fgv_jump_config config = forgive::Jump::defaults();
    config.trace_capacity = 64;
    peer.jump.configure(config), straight.jump.configure(config);
    std::vector<SavedFrame> frames(ticks);
    std::vector<fgv_trace_event> log, expected;
    peer.save(frames[0]);
    for (size_t tick = 0; tick < ticks; ++tick) {
        const size_t known = tick - std::min(tick, delay);
        peer.load(frames[known]);
        for (size_t again = known; again <= tick; ++again) {
            peer.save(frames[again]);
            peer.advance(down[known]);
        }
        straight.advance(down[tick]);
        peer.keep(log), straight.keep(expected);
    }
    const fgv_stats stats = peer.jump.get_stats(), right = straight.jump.get_stats();
    CHECK(peer.jump.get_checksum() == straight.jump.get_checksum() && peer.jump.error());
    CHECK(memcmp(&stats, &right, sizeof stats) == 0 && stats.near_misses_early > 0);
    CHECK(log.size() == expected.size() && sizeof frames[0].jump == peer.jump.get_max_save_size());
    CHECK(memcmp(log.data(), expected.data(), log.size() * sizeof log[0]) == 0);
}

void two_keys_and_a_held_key_at_a_spawn_make_no_extra_press() {
    Hero hero;
    int64_t tick = 0;
    for (; tick < 9; ++tick)
        hero.read_keys(tick, tick<6, tick> 3);
    hero.start_level(tick);
    hero.read_keys(tick, false, true);
    hero.jump.set_grounded(true, tick);
    CHECK(!hero.jump.try_consume(tick));
    hero.read_keys(1, false, false), hero.read_keys(2, true, false);
    CHECK(hero.jump.try_consume(2));
}

void one_button_rolls_or_sprints_and_a_motion_replaces_the_attack() {
    Adventurer player;
    for (int tick = 0; tick < 60; ++tick) {
        const bool b = (tick > 0 && tick < 5) || (tick >= 10 && tick < 40);
        player.update(tick, (tick == 45 || tick == 53) + 2u * b, tick > 50 ? 127 : 0,
                      tick == 50 || tick == 51 ? -127 : 0);
        CHECK(tick != 10 || player.sprint_progress(b) == 0);
        CHECK(tick != 22 ||
              (player.sprint_progress(b) > 0.79f && player.sprint_progress(b) < 0.81f));
    }
    for (const int count : player.performed)
        CHECK(count == 1);

    forgive::History history;
    history.add(60, 0, FGV_PRESSED);
    player.simulate(history.replay(60), false, 60);
    CHECK(player.intents.try_consume(Adventurer::Attack, 60) && player.intents.error());
}

void a_lost_press_shows_in_an_overlay_and_in_a_file() {
    // A folder of its own, as several builds of this program run at once.
    namespace fs = std::filesystem;
    const fs::path start = fs::current_path();
    const fs::path folder = fs::temp_directory_path() / std::to_string(std::random_device()());
    CHECK(fs::create_directory(folder));
    fs::current_path(folder);
    forgive::Jump jump;
    playtest(jump, [&] { jump.grant(0), jump.request(8), jump.try_consume(8); });
    CHECK(fs::file_size("bug.fgvc") == jump.save_capture({}).needed() && jump.error());
    CHECK(overlay(jump) == "The press came 2 ticks after coyote time.");
    Level level;
    level.spawn("cave"), level.jump->request(0), level.jump->try_consume(1);
    level.spawn("cave"), level.on_bug_key();
    CHECK(fs::file_size("run.fgvc") > fs::file_size("bug.fgvc") && level.playtest.error());
    fs::current_path(start);
    fs::remove_all(folder);

    std::vector<std::string> log;
    uint8_t buffer[512];
    const auto saved = jump.save(buffer);
    jump.keep_losses(8), jump.request(8), log_losses(jump, log);
    CHECK(log.size() == 1);
    jump.load(saved, FGV_LOAD_REPLAY), jump.try_consume(9), log_losses(jump, log);
    CHECK(log.empty());

    Duellist duellist;
    duellist.intents.set_tag(Duellist::Stunned, true, 0),
        duellist.intents.request(Duellist::Dodge, 0);
    CHECK(duellist.overlay() == "The press was blocked by \"stunned\".");
}

void a_shooter_keeps_a_near_prediction_and_lets_go_of_all_but_its_weapon() {
    forgive::Gate gate;
    Shooter shooter;

    Shooter::State truth;
    uint8_t bytes[1024];
    int shots = 0;
    for (int tick = 0; tick < 100; ++tick) {
        const std::chrono::microseconds now(tick * 16667);
        truth.yaw += static_cast<float>(gate.advance().get_state(Shooter::Look).value[0]);
        truth.yaw += tick == 50 ? 0.001f : tick == 70 ? 5 : 0;
        shooter.client.receive(gate.encode_update(forgive::bytes_of(truth), bytes), now);
        if (tick > 10 && tick < 41) {
            shooter.client.add_delta(Shooter::Look, {1}),
                shooter.client.add_delta(Shooter::Look, {2});
            shooter.client.set_button(Shooter::Fire, tick % 10 == 0);
            shooter.client.set_values(Shooter::Move, {90});
            shooter.client.set_absolute(Shooter::Weapon, {2});
        }
        if (tick == 45)
            shooter.client.release_all();
        while (const auto step = shooter.client.next(now)) {
            if (step->kind == FGV_STEP_LOAD) {
                shooter.load();
            } else {
                shots += shooter.simulate(*step);
            }
        }
        gate.receive(shooter.client.encode(now, bytes));
        CHECK(shooter.client.get_stats().corrections == (tick >= 70));
    }
    const forgive::FrameInputs last = gate.advance();
    CHECK(!last.is_lost() && !last.get_state(Shooter::Fire).down);
    CHECK(last.get_state(Shooter::Move).value[0] == 0 &&
          last.get_state(Shooter::Weapon).value[0] == 2);
    CHECK(shots == 3 && shooter.state.yaw == truth.yaw && truth.yaw > 95);
    CHECK(shooter.client.error() && gate.error());
}

void a_designer_saves_a_mistake_and_then_a_longer_window_while_a_press_waits() {
    Knight knight;
    std::string rules = knight_rules;
    CHECK(knight.load(rules) && knight.jump.get_config().air_jumps == 1);
    for (int tick = 0; tick < 30; ++tick) {
        knight.update(tick, tick == 1 || tick == 5);
        if (tick == 7)
            CHECK(!knight.load(rules.replace(rules.find("150ms"), 5, "0,3s")));
        if (tick == 9)
            CHECK(knight.load(rules.replace(rules.find("0,3s"), 4, "0.3s")));
    }
    CHECK(knight.intents.get_stats().rescued_by_buffer == 1 && knight.intents.has_tag(0));
    CHECK(knight.intents.find_action("slosh") == 256 && knight.intents.find_tag("bussy") == 64);
}

void a_hit_and_its_hit_stop_let_a_roll_in_early() {
    Swordsman hero;
    hero.define_in_code();
    hero.intents.name_tag(0, "hit");
    hero.intents.add_cancel(hero.Slash, hero.Roll, 2, 4, 1);
    hero.intents.bind(hero.Slash, "#0"), hero.intents.bind(hero.Roll, "#1");
    for (int tick = 0; tick < 11; ++tick) {
        if (tick == 4)
            hero.on_hit(tick);
        hero.update({tick == 1 ? 1u : tick == 5 ? 2u : 0u}, tick);
        CHECK(hero.played.size() == (tick < 1 ? 0u : tick < 10 ? 1u : 2u));
    }
    CHECK(hero.intents.get_move()->action == hero.Roll && hero.intents.error());
}

} // namespace

int main() {
    RUN(a_hit_and_its_hit_stop_let_a_roll_in_early);
    RUN(a_designer_saves_a_mistake_and_then_a_longer_window_while_a_press_waits);
    RUN(a_shooter_keeps_a_near_prediction_and_lets_go_of_all_but_its_weapon);
    RUN(a_lost_press_shows_in_an_overlay_and_in_a_file);
    RUN(the_port_jumps_on_the_same_ticks_as_the_counters);
    RUN(a_tap_is_a_short_hop_whether_it_ends_before_or_after_the_jump);
    RUN(hit_stop_adds_exactly_its_ticks_to_a_window);
    RUN(a_pickup_gives_its_jump_at_once_and_a_new_level_keeps_it);
    RUN(the_press_that_closes_a_menu_does_not_jump);
    RUN(the_same_wall_gives_no_second_jump_until_another_or_the_ground);
    RUN(an_attack_does_not_push_out_a_dodge_whose_icon_then_empties);
    RUN(the_history_has_the_calls_of_an_input_buffer);
    RUN(two_keys_and_a_held_key_at_a_spawn_make_no_extra_press);
    RUN(one_button_rolls_or_sprints_and_a_motion_replaces_the_attack);
    RUN(a_peer_that_rolls_back_ends_as_one_that_knew_the_inputs);
}
