//! Other programs' forms of the variants. Each must read as the keys that mean the same.

use serde_json::{Value, json};

use crate::support::Scratch;
use crate::variants::puzzles;

/// The f-puzzles JSON of [`LINKED`], compressed by lz-string.
const CODE: &str = "N4IgzglgXgpiBcAWANCALhNAbO8SEFAAZ4BNAvQBFQHMAnCYhAbQdADcBDLAV1wEYqIWMAHYI01b\
                    gF9kwKTOkSAusmazV8pSvlaZGuXtUKl6ABYxqAWwD25mGjONQWCEJhhGDEACUATAGEeFF5+3iCGi\
                    hJAA";
const LINKED: &str = "title = 'Łódź'\ngrid = '1... .... .... ....'\nthermos = ['r2c1 r2c2']";

const KILLER: &str = "kind = 'killer'\ncages = 'abbc addc eddc effc'\nsums = '4 5 10 10 6 5'";

#[track_caller]
fn assert_same(form: &str, keys: &str) {
    assert_eq!(puzzles(form), puzzles(keys), "{form}");
}

#[track_caller]
fn assert_refused(form: &str, words: &str) {
    Scratch::with(&[]).feed("solve --format json", form).exits(2).says(words);
}

/// An empty 4×4 of f-puzzles with these further keys.
fn fpuzzle(mut keys: Value) -> String {
    keys["size"] = 4.into();
    keys["grid"] = json!(vec![[(); 4].map(|()| json!({})); 4]);
    keys.to_string()
}

#[test]
fn solo_ids_hold_regions_and_cages() {
    assert_same(
        "4jx:1o,b_cbba_a_ba",
        "kind = 'jigsaw'\nrules = 'diagonals'\nregions = 'aaab abbb ccdd ccdd'\ngrid = '1... .... .... ....'",
    );
    assert_same("2x2k:p,_a_a_a_aaaa_ac,4_5a10a10b6d5b", KILLER);
    assert_refused("2x2k:p,_a_a_a_aaaa_ac", "ends before its sums");
    assert_refused("4j:p,ab", "25 needed");
}

#[test]
fn a_killer_code_has_a_sum_and_an_id_in_each_number() {
    let sums = [4, 5, 10, 10, 6, 5];
    let number = |letter: u8| 256 * sums[usize::from(letter - b'a')] + usize::from(letter - b'a');
    let numbers: String =
        "abbcaddceddceffc".bytes().map(|letter| format!("{}:", number(letter))).collect();
    assert_same(&format!("2x2::k:{numbers}"), KILLER);
    assert_same(&format!("2x2:d:k:{numbers}"), &format!("{KILLER}\nrules = ['diagonals']"));
    assert_refused(&format!("3x3::k:{numbers}"), "16 numbers, 81 needed");
}

#[test]
fn the_interactive_solver_s_constraints_are_keys() {
    let string = ".Shape~4x4.~R1C1_2~R4C4_1_3.AntiKing.Cage~0~R1C1~R1C2.Arrow~R3C1~R3C2~R3C3\
                  .GreaterThan~R2C2~R1C2~R2C1.Diagonal~1.LittleKiller~5~R1C2.Sandwich~0~C3.Thermo~R4C1~R4C2";
    let keys = "grid = '2... .... .... ....'\nodd = 'r4c4'\nrules = 'anti-king'\n\
                cages = [{ cells = 'r1c1 r1c2' }]\narrows = [{ circle = 'r3c1', cells = 'r3c2 r3c3' }]\n\
                greater_than = ['r2c2 r1c2', 'r2c2 r2c1']\nextra_regions = ['r1c4 r2c3 r3c2 r4c1']\n\
                little_killers = [{ sum = 5, cells = 'r1c2 r2c1' }]\n\
                sandwiches = [{ line = 'c3', sum = 0 }]\nthermos = ['r4c1 r4c2']";
    assert_same(string, keys);
    assert_same(&string.replace('.', "\n."), keys);
    assert_same(
        ".Shape~4x4.NoBoxes.Jigsaw~0001011122332233",
        "kind = 'jigsaw'\nregions = 'aaab abbb ccdd ccdd'",
    );
    assert_same(".Shape~16x16.Renban~RaC1~RgC1", "size = 16\nrenbans = ['r10c1 r16c1']");
    assert_refused(".AntiKnight.Zipper~R1C1~R1C2~R1C3", "`Zipper` is not supported");
    assert_refused(".Whisper~4~R1C1~R1C2", "a difference of 4");
    assert_refused(".Shape~6x9.AntiKing", "`Shape~6x9` is not supported");
}

#[test]
fn the_keys_of_fpuzzles_are_ours_or_are_refused() {
    let form = fpuzzle(json!({
        "nonconsecutive": true, "negative": ["ratio", "xv"], "antiking": false,
        "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}],
        "arrow": [{"cells": ["R2C1"], "lines": [["R2C1", "R2C2", "R3C3"]]}],
        "ratio": [{"cells": ["R1C1", "R1C2"]}], "xv": [{"cells": ["R4C1", "R4C2"], "value": "V"}],
        "sandwichsum": [{"cell": "R0C2", "value": "5"}], "maximum": [{"cell": "R4C4"}],
        "littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "4"}],
    }));
    let keys = "size = 4\nrules = 'all-dots all-xv'\ncages = [{ sum = 3, cells = 'r1c1 r1c2' }]\n\
                arrows = [{ circle = 'r2c1', cells = 'r2c2 r3c3' }]\nblack_dots = ['r1c1 r1c2']\n\
                v_marks = ['r4c1 r4c2']\nsandwiches = [{ line = 'c2', sum = 5 }]\n\
                greater_than = ['r4c4 r3c4', 'r4c4 r4c3']\n\
                little_killers = [{ sum = 4, cells = 'r1c2 r2c1' }]";
    assert_same(&form, keys);
    assert_refused(
        &fpuzzle(json!({"quadruple": [{"values": [1]}]})),
        "`quadruple` is not supported",
    );
    assert_refused(
        &fpuzzle(json!({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]})),
        "the value `3`",
    );
    let drawn = fpuzzle(json!({"line": [{"lines": [["R1C1", "R1C2"]]}]}));
    Scratch::with(&[])
        .feed("solve", &drawn)
        .exits(0)
        .says("only in its cosmetic `line` is not obeyed");
}

#[test]
fn links_are_expanded_and_never_fetched() {
    let starts = ["https://www.f-puzzles.com/?load=", "https://sudokupad.app/fpuzzles", "fpuz", ""];
    for start in starts {
        assert_same(&format!("{start}{CODE}"), LINKED);
    }
    let escaped = CODE.replace('+', "%2B").replace('/', "%2F");
    assert_same(&format!("https://sudokupad.app/?puzzleid=fpuzzles{escaped}&setting=1"), LINKED);
    assert_refused(&format!("fpuzzles{}", &CODE[..60]), "cut short");
    assert_refused(&format!("https://sudokupad.app/scl{CODE}"), "`scl` id holds a drawing");
    assert_refused(&format!("ctc{CODE}"), "`ctc` id holds a drawing");
    assert_refused("https://sudokupad.app/abcdefghij", "a short link");
    assert_refused("https://f-puzzles.com/?id=abcdefgh", "a short link");
}
