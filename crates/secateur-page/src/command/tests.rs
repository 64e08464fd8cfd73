use secateur::Notation;
use secateur_games::{Connect4, TicTacToe};
use secateur_learn::Learner;

use super::*;

fn refusal(page: &Page, arguments: &[&Path]) -> String {
    let arguments: Vec<_> = arguments.iter().map(OsString::from).collect();
    format!("{:#}", run(page, &arguments).unwrap_err())
}

fn page_titled(title: &str) -> String {
    html::page(title, &compile::Compiled { module: Vec::new(), bindings: String::new() }, None)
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
fn the_model_may_come_before_or_after_the_file() {
    let read = |line: &str| Arguments::read(&line.split(' ').map(Into::into).collect::<Vec<_>>());
    let both = Arguments { file: Some("a".into()), model: Some("m".into()), wants_help: false };
    for line in ["a --model m", "--model m a", "--model=m a"] {
        assert_eq!(read(line).unwrap(), both);
    }
    for line in ["a --model", "--model m --model n", "--modle m"] {
        assert!(read(line).unwrap_err().to_string().contains("--mod"), "{line}");
    }
}

#[test]
fn a_model_that_does_not_fit_is_refused_before_compiling() {
    let folder = tempfile::tempdir().unwrap();
    let [file, model] = ["a.html", "my.model"].map(|name| folder.path().join(name));
    let (arguments, page) =
        ([&file, Path::new("--model"), &model], crate::page!("Noughts", TicTacToe::new()));
    assert!(refusal(&page, &arguments).contains("cannot read"));
    Learner::new().games(4).threads(1).saving(&model).learn(&TicTacToe::new()).unwrap();
    assert!(refusal(&page, &arguments).contains("not in a library"), "it gets as far as compiling");
    let other = refusal(&crate::page!("Four", Connect4::new()), &arguments);
    assert!(other.contains("my.model: the model is for TicTacToe"), "{other}");
    let begun = *TicTacToe::new().parse_position("5").unwrap().position();
    assert!(
        refusal(&crate::page!("Begun", begun), &arguments).contains("another starting position")
    );
    fs::write(&model, &fs::read(&model).unwrap()[..1000]).unwrap();
    assert!(refusal(&page, &arguments).contains("my.model: the model is damaged"));
    assert!(!file.exists());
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
