//! Text cut into words, and the words that name moves.

use cutcard_core::Move;

/// A run of letters, a run of digits or a sign, in lower case.
pub(super) fn tokens(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['–', '—', '−', '‑'], "-").replace("..", "-");
    let text = text.replace("<=", "≤").replace(">=", "≥").replace(['\'', '’'], "");
    let text = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(&text);
    let mut tokens: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in text.chars() {
        let continues = (c.is_alphabetic() && previous.is_alphabetic())
            || (c.is_numeric() && previous.is_numeric());
        match tokens.last_mut() {
            Some(token) if continues => token.push(c),
            _ if c.is_alphanumeric() || "-+<>≤≥".contains(c) => tokens.push(c.into()),
            _ => {}
        }
        previous = c;
    }
    tokens
}

/// A sentence's words, with "double after split" as the one word `das`, which names no move.
pub(super) fn of_sentence(sentence: &str) -> Vec<String> {
    let mut words = tokens(sentence);
    while let Some(at) =
        words.windows(2).position(|it| it[0].starts_with("doubl") && it[1] == "after")
    {
        let split = words[at..].iter().take(4).position(|word| word.starts_with("split"));
        words.splice(at..=at + split.unwrap_or(1), ["das".into()]);
    }
    words
}

/// The move that a word spells out.
pub(super) fn spelled_move(word: &str) -> Option<Move> {
    let word = word.strip_suffix('s').unwrap_or(word);
    word_move(usual_name(word)).filter(|_| word == "hit" || word.len() > 3 && word != "surr")
}

/// The name of the same move for a hand that has not doubled.
pub(super) fn usual_name(word: &str) -> &str {
    match word {
        "rescue" | "forfeit" => "surrender",
        "redouble" => "double",
        word => word,
    }
}

/// The move that one word or abbreviation names.
pub(crate) fn word_move(word: &str) -> Option<Move> {
    match word {
        "h" | "hit" => Some(Move::Hit),
        "s" | "st" | "std" | "stand" | "stay" | "stick" => Some(Move::Stand),
        "d" | "db" | "dd" | "dbl" | "double" => Some(Move::Double),
        "p" | "sp" | "spl" | "split" => Some(Move::Split),
        "r" | "u" | "su" | "sr" | "sur" | "surr" | "surrender" => Some(Move::Surrender),
        _ => None,
    }
}
