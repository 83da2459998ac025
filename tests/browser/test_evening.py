"""One game night of X.07: a GM on a laptop and four phones, each step within the taps that it may take."""

import pytest

from tests.browser.evening import aftermath, ambush, arrival, legwork, mishaps, preparation
from tests.browser.evening.night import Night


@pytest.mark.own_server
def test_a_game_night_from_the_first_start_to_the_next_week(server, gm, screens, join_link):
    night = Night(server, gm, screens)

    preparation.open_the_demo(gm)
    preparation.create_a_campaign(gm)
    link = join_link()
    preparation.overspend_and_waive(gm, night.rikki, link)
    preparation.save_an_ambush(gm)
    preparation.simulate_four_gangers_and_six(gm)
    preparation.print_a_sheet(gm)

    arrival.scan_and_pick_characters(night, link)

    legwork.ask_for_etiquette(night)
    legwork.search_the_matrix(night)
    legwork.type_a_roll_from_habit(night)
    legwork.roll_perception_in_secret(night)

    ambush.spring_it(night)
    ambush.sue_drops_a_ganger(night)
    ambush.the_lieutenant_repeats_his_shot(night)
    ambush.a_dart_slows_skye(night)
    ambush.three_gang_up_on_sue(night)
    ambush.rikki_builds_force(night)
    ambush.rae_rolls_real_dice(night)

    mishaps.undo_a_slip(night)
    mishaps.cut_a_hit_before_the_soak(night)
    mishaps.a_phone_wakes_and_taps_twice(night)

    ambush.rikki_casts_and_splits_his_hits(night)
    ambush.end_the_round(night)
    ambush.two_more_gangers_arrive(night)

    mishaps.a_battery_dies(night)
    mishaps.the_laptop_crashes(night)

    aftermath.look_up_the_soak_and_end_the_fight(night)
    aftermath.treat_sues_wound_once(night)
    aftermath.pay_and_raise_a_skill(night)
    aftermath.pass_a_week_and_save_a_backup(night)

    arrival.meet_again_at_a_new_address(night)
