//! Charts among other things: legends, notes, other tables, several files and JSON.

use std::fs;

use cutcard_strategy::{Cell, Chart, Row, UPCARDS, value_symbol};
use serde_json::{Map, Value, json};

use crate::layouts::{
    assert_is_shoe_h17, assert_plays_as_shoe_h17, fields, join, plain, refusal, relabelled,
};
use crate::{chart, reference};

/// The chart with each cell rewritten.
fn recoded(code: impl Fn(&str) -> &str) -> String {
    let mut lines = fields();
    lines[1..].iter_mut().flat_map(|line| &mut line[1..]).for_each(|it| *it = code(it).into());
    join(&lines, ",")
}

fn numeric() -> String {
    let codes = ["S", "H", "Dh", "Ds", "P", "Rh", "Rs", "Rp"];
    recoded(|cell| {
        ["0", "1", "2", "3", "4", "5", "6", "7"][codes.iter().position(|it| *it == cell).unwrap()]
    })
}

fn without_surrender() -> String {
    plain().replace("Rh", "H").replace("Rs", "S").replace("Rp", "P")
}

/// Each cell with its kind of hand, the hand's number or card, and the upcard.
fn cells() -> impl Iterator<Item = (String, String, char, Cell)> {
    let chart = chart("shoe-h17");
    Row::all().flat_map(|row| UPCARDS.map(|upcard| (row, upcard))).map(move |(row, upcard)| {
        let name = row.to_string();
        let (kind, hand) = name.split_once(' ').unwrap();
        (kind.into(), hand.into(), value_symbol(upcard), chart.cell(row, upcard))
    })
}

#[test]
fn every_kind_of_chart_that_people_publish_plays_alike() {
    let folders =
        ["also-shoe-h17", "right-or-refused"].map(|it| reference(&format!("charts/{it}")));
    let paths = Vec::from_iter(folders.iter().flat_map(|it| fs::read_dir(it).unwrap()));
    assert_eq!(paths.len(), 15);
    for path in paths.into_iter().map(|entry| entry.unwrap().path()) {
        let read = Chart::load(&path).unwrap_or_else(|error| panic!("{error}"));
        assert_plays_as_shoe_h17(&read, &path.to_string_lossy());
    }
}

#[test]
fn a_legend_defines_the_letters_however_it_is_written() {
    let text = recoded(|cell| match cell {
        "S" => "ST",
        "P" => "S",
        "Dh" => "X",
        "Rp" => "R/S",
        other => other,
    });
    for legend in [
        "Key: H = hit  ST = stand  S = split  X = double, else hit",
        "S: Split the pair\nX: Double if allowed, otherwise hit",
        "- **S** - split\n- **X** - double down",
        "Hit (H), Stand (ST), Split (S), Double (X)",
        "Split = S; Double = X",
        "Code,Move\nS,Split\nX,Double, otherwise hit",
        "Split,S\nDouble,X",
        "ST,S,X\nStand,Split,Double",
        "Key,S,Split,X,Double",
    ] {
        assert_is_shoe_h17(format!("{legend}\n\n{text}"));
        assert_is_shoe_h17(format!("{text}{legend}"));
    }
}

#[test]
fn numbers_are_moves_where_a_legend_says_which() {
    let meanings = [
        "stand",
        "hit",
        "double",
        "double or stand",
        "split",
        "surrender",
        "surrender or stand",
        "surrender or split",
    ];
    for sign in [" = ", ","] {
        let legend =
            meanings.iter().zip(0..).map(|(meaning, code)| format!("{code}{sign}{meaning}\n"));
        assert_is_shoe_h17(numeric() + &String::from_iter(legend));
    }
    let message = refusal(&numeric());
    assert!(
        message.starts_with("line 2, column 2: hard 4 against 2: the move is a number"),
        "{message}"
    );
}

#[test]
fn a_bare_d_stands_on_soft_18_unless_the_legend_says_that_it_hits() {
    let bare = plain().replace("Dh", "D").replace("Ds", "D");
    assert_is_shoe_h17(&bare);
    assert_is_shoe_h17(format!("{bare}D = double"));
    let stated = Chart::from_bytes(format!("{bare}D = double if allowed, else hit").as_bytes());
    assert_eq!(stated.unwrap().cell(Row::Soft(18), 3), Cell::DoubleElseHit);
}

#[test]
fn tables_without_moves_and_notes_on_the_rules_are_passed_over() {
    let numbers = |label: &str, cell: &str| format!("{label}{}\n", format!(",{cell}").repeat(10));
    let header = "total,2,3,4,5,6,7,8,9,10,A\n";
    for other in [
        format!("Values\n{header}{}{}", numbers("12", "-0.25"), numbers("13", "0.1")),
        format!("Indices\n{header}{}{}", numbers("12", "3"), numbers("16", "0")),
        format!("Week,a,b,c,d,e,f,g,h,i,j\n{}{}", numbers("4", "81"), numbers("5", "82%")),
        "Move,Times made\nHit,40\nStand,35\nSplit,3\nSurrender,2\n".into(),
        "Decks,6\nSurrender,Yes\nDouble after split,Yes\nSoft 17,Hit\n".into(),
        "4-8 decks. Dealer hits soft 17. Double on any two cards, split to 4 hands, late surrender.\n".into(),
        "Always split aces and 8s. Never split tens; never take insurance. Double 11 against 2-10.\n".into(),
    ] {
        assert_is_shoe_h17(format!("{}\n{other}", plain()));
        assert_is_shoe_h17(format!("{other}\n{}", plain()));
    }
}

#[test]
fn surrender_may_be_given_in_sentences_or_in_a_small_table() {
    for surrender in [
        "Surrender 15 vs. a 10 or an ace. Surrender hard 16 against 9-A; surrender 17 and 8,8 when the dealer shows an ace.",
        "Late surrender:\n- 15 vs 10, A\n- 16 vs 9, 10, A\n- 17 vs A\n- 8,8 vs A",
        "Surrender,9,T,A\n15,,R,R\n16,R,R,R\n17,,,R\n88,-,-,R",
        "Hand,Surrender against\n15,\"10, A\"\n16,\"9, 10, A\"\n17,A\n88,A",
        "R15,,,,,,,,,Y,Y\nR16,,,,,,,,Y,Y,Y\nSurrender hard 17,,,,,,,,,,Y\nsur 8-8,,,,,,,,,,Y",
    ] {
        assert_is_shoe_h17(without_surrender() + surrender);
    }
}

#[test]
fn what_speaks_of_moves_and_cannot_be_used_is_refused_with_its_line() {
    let no_pairs = String::from_iter(plain().lines().take(27).map(|line| format!("{line}\n")));
    for (text, expected) in [
        (
            plain() + "Stand 16 v 10 at a count of 0",
            "line 38, column 1: \"Stand 16 v 10 at a count of 0\" speaks of a move",
        ),
        (plain() + "Surrender 16 (but not 8,8) against a ten", "line 38, column 1: \"Surrender 16"),
        (plain() + "Surrender 14 sometimes", "speaks of a move"),
        (
            plain() + "Hit 12 against 4",
            "line 38, column 1: this note disagrees with the chart, whose hard 12 against 4 is S",
        ),
        (plain() + "Never split 4s", "whose pair 4 against 5 is P"),
        (
            plain() + "S = stand\nS = split",
            "line 39, column 1: the legend gives S no one clear meaning",
        ),
        (plain().replace(",P", ",S"), "line 37, column 2: this S would stand on two aces"),
        (format!("16,R,R,R\n{}", plain()), "line 1, column 2: no upcards are named"),
        (
            no_pairs + "Pairs\n8,1,1,1,1,1,1,1,1,1,1",
            "line 29, column 2: pair 8 against 2: the move is a number",
        ),
        (
            without_surrender() + "Surrender\n16,,,,,,,,x,x,x",
            "line 39, column 9: hard 16 against 9: \"x\" is not a move",
        ),
        (numeric().split_once('\n').unwrap().1.into(), "line 1, column 1: the moves are numbers"),
        (recoded(|_| "Tirer"), "line 2, column 2: hard 4 against 2: \"Tirer\" is not a move"),
        ("{\n\"hard\": {,}}".into(), "line 2, column 10: this is not JSON"),
        ("```json\n{}\n```".into(), "line 1, column 1: this is not JSON"),
    ] {
        let message = refusal(&text);
        assert!(message.contains(expected), "{expected}: {message}");
    }
}

#[test]
fn numbers_name_hands_as_their_neighbours_show() {
    let by_total = |aces: u8| {
        move |row| match row {
            Row::Pair(1) => Some(format!("pair {aces}")),
            Row::Pair(value) => Some(format!("pair {}", 2 * value)),
            Row::Soft(total) => Some(format!("soft {}", total - 11)),
            other => Some(other.to_string()),
        }
    };
    assert_is_shoe_h17(join(&relabelled(by_total(22)), ","));
    for aces in ["11,11", "1,1", "1-1", "1111", "P11"] {
        assert_is_shoe_h17(join(&fields(), ";").replace("pair A", aces));
    }
    let impossible =
        ["0", "hard 3", "soft 11", "21", "22", "23", "soft 21", "hard 30", "22+", "Bust"];
    assert_is_shoe_h17(
        plain() + &String::from_iter(impossible.map(|it| format!("{it}{}\n", ",S".repeat(10)))),
    );
}

#[test]
fn a_list_may_say_in_its_headings_what_its_columns_are() {
    let (mut flags, mut codes) = (
        "player_sum,is_pair,usable_ace,dealer_up,best,ev\n".to_owned(),
        "kind,hand,dealer,action\n".to_owned(),
    );
    for (kind, hand, upcard, cell) in cells() {
        let value = hand.parse().unwrap_or(if hand == "A" { 6 } else { 10 });
        let (pair, soft) = (u8::from(kind == "pair"), u8::from(kind == "soft" || hand == "A"));
        flags += &format!("{},{pair},{soft},{upcard},{cell},-0.1\n", value * (1 + pair));
        codes += &format!(
            "{kind},{hand},{upcard},{}\n",
            cell.code().replace('H', "1").replace('S', "0")
        );
    }
    assert_is_shoe_h17(flags);
    assert_is_shoe_h17(codes + "0 = stand, 1 = hit");
}

#[test]
fn json_is_a_grid_or_a_list_in_any_nesting() {
    let (mut nested, mut by_upcard, mut flat, mut records) =
        (json!({}), json!({}), Map::new(), Vec::new());
    for (kind, hand, upcard, cell) in cells() {
        let up = upcard.to_string();
        nested["strategy"][format!("{kind}Hands")][&hand][&up] = json!({ "action": cell });
        nested["values"][&kind][&hand][&up] = json!(0.25);
        by_upcard[&up][&kind][&hand] = json!(cell);
        flat.insert(format!("{kind}_{hand}_vs_{up}"), json!(cell));
        records.push(json!({ "type": kind, "player": hand, "dealer": up, "play": cell }));
    }
    nested["rules"] =
        json!({ "decks": 6, "surrender": true, "soft17": "hit", "legend": { "H": "Hit" } });
    let lines = fields();
    let row =
        |line: &Vec<String>| Value::from_iter(lines[0].iter().cloned().zip(line.iter().cloned()));
    let aces_first =
        |line: &Vec<String>| (line[0].clone(), json!([&line[10..], &line[1..10]].concat()));
    let aces_first = Value::from_iter(lines[1..].iter().map(aces_first));
    for written in [
        nested,
        by_upcard,
        flat.into(),
        json!({ "name": "Mine", "cells": records }),
        json!(lines),
        Value::from_iter(lines[1..].iter().map(row)),
        Value::from_iter(
            lines[1..].iter().map(|line| json!({ "hand": line[0], "moves": line[1..] })),
        ),
        json!({ "dealer": ["A", 2, 3, 4, 5, 6, 7, 8, 9, 10], "chart": aces_first }),
        json!(chart("shoe-h17")),
    ] {
        assert_is_shoe_h17(serde_json::to_string_pretty(&written).unwrap());
    }
    assert!(refusal(&aces_first.to_string()).contains("these moves seem to start at the ace"));
}

#[test]
fn files_make_one_chart_by_their_names_and_a_fault_names_its_file() {
    let lines = relabelled(|row| row.to_string().split(' ').next_back().map(String::from));
    let down = |rows: &[Vec<String>]| {
        let column =
            |at: usize| lines[..1].iter().chain(rows).map(|line| line[at].clone()).collect();
        join(&Vec::from_iter((0..11).map(column)), ",")
    };
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    write("basic_hardTotals.csv", down(&lines[1..18]));
    write("Soft totals.csv", down(&lines[18..27]));
    write("splits.csv", down(&lines[27..]).replace('P', "Z"));
    write("README.md", "# My chart\n\nZ = split\n".into());
    write("~$lock.csv", "16,H,H,H".into());
    assert_plays_as_shoe_h17(&Chart::load(folder.path()).unwrap(), "a folder");

    write("README.md", String::new());
    let message = Chart::load(folder.path()).unwrap_err().to_string();
    assert!(
        message.contains("splits.csv, line 2, column 2: pair 2 against 2: \"Z\" is not"),
        "{message}"
    );
}
