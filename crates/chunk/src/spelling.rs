//! Suggestions for mistyped names, by the Damerau–Levenshtein distance.

/// The known name that a mistyped one most likely meant, for error messages. `None` if none is much like it.
///
/// ```
/// use tetravox_chunk::nearest_name;
///
/// assert_eq!(nearest_name("Stoen", ["sand", "stone"]), Some("stone"));
/// assert_eq!(nearest_name("tiles", ["sand", "roof_tiles"]), Some("roof_tiles"));
/// assert_eq!(nearest_name("door", ["air", "dirt"]), None);
/// ```
pub fn nearest_name<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance costs the product of the lengths, and no name is this long.
    let typed: String = typed.chars().take(128).flat_map(char::to_lowercase).collect();
    let length = typed.chars().count();
    let scored = known.into_iter().filter_map(|name| {
        let lower = name.to_lowercase();
        let slips = strsim::damerau_levenshtein(&typed, &lower);
        let is_part = length >= 3 && lower.contains(&typed) || lower.len() >= 4 && typed.starts_with(&lower);
        (is_part || slips <= (length / 3).max(1) && slips < length).then_some((slips, name))
    });
    scored.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

/// The end of a message about an unknown name. It is empty if the [nearest](nearest_name) is.
pub fn suggestion(nearest: &str) -> String {
    if nearest.is_empty() { String::new() } else { format!(": did you mean {nearest}?") }
}
