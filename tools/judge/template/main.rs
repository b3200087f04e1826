// {{url}} {{title}}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let tokens = input.split_whitespace();
    println!("{}", tokens.count());
}
