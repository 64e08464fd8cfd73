use secateur::Notation;
use secateur_games::TicTacToe;

use super::*;

fn refusal(page: &Page, arguments: &[&Path]) -> String {
    let arguments: Vec<_> = arguments.iter().map(OsString::from).collect();
    format!("{:#}", run(page, &arguments).unwrap_err())
}

fn page_titled(title: &str) -> String {
    html::page(title, &compile::Compiled { module: Vec::new(), bindings: String::new() })
}

#[test]
fn what_is_missing_or_wrong_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (file, page) = (folder.path().join("a.html"), crate::page!("Noughts", TicTacToe::new()));
    assert!(refusal(&page, &[&file]).contains("not in a library"));
    assert!(refusal(&page, &[&file, Path::new("more")]).contains("argument `more`"));
    assert!(refusal(&page, &[&folder.path().join("site/a.html")]).contains("there is no folder"));
    assert!(refusal(&page, &[folder.path()]).contains("it exists"));
    let moved = Page { program: ("no/such/folder", Some("page")), ..page };
    assert!(refusal(&moved, &[&file]).contains("no Cargo.toml in no/such/folder"));
    assert!(refusal(&crate::page!(" ", TicTacToe::new()), &[&file]).contains("title"));
    let won = *TicTacToe::new().parse_position("14253").unwrap().position();
    assert!(refusal(&crate::page!("Won", won), &[&file]).contains("is over"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn only_an_earlier_page_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("index.html");
    fs::write(&file, "<!doctype html>\n<p>Mine").unwrap();
    assert!(draft(&file).unwrap_err().to_string().contains("is no page"));
    fs::write(&file, page_titled("Hex").replace('\n', "\r\n")).unwrap();
    draft(&file).unwrap();
}

#[test]
fn a_title_stays_text_and_names_the_file() {
    let title = "</title><script>x & y";
    let page = page_titled(title);
    assert!(page.contains("<title>&lt;/title>&lt;script>x &amp; y</title>"));
    // Nor does the bundled script end its element early.
    assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (3, 3));
    assert_eq!(file_name(title), "title-script-x-y.html");
    assert_eq!([file_name("../Go 9×9"), file_name("?")], ["go-9-9.html", "game.html"]);
}
