//! The kit's advice names the command's flags, which the page does not have.

/// The text with the page's own way to name a kind.
pub(crate) fn for_the_page(text: &str) -> String {
    let way = "press Open and read it as";
    text.replace("give --kind", way).replace("add --kind", way)
}

/// The sentences without their clauses about any other flag.
pub(crate) fn without_flags(sentences: &[String]) -> impl Iterator<Item = String> {
    sentences.iter().filter_map(|sentence| {
        let sentence = for_the_page(sentence);
        let clauses: Vec<_> = sentence.split("; ").filter(|it| !it.contains(" --")).collect();
        (!clauses.is_empty()).then(|| clauses.join("; "))
    })
}
