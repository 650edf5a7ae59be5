"""Words for restyling a novel as a synopsis. The names are model-written, and are no one's in particular."""

SURNAMES = """Abbott Adler Alvarez Archer Baker Banks Barnes Baxter Becker Bell Bishop Black Blake
    Boone Brandt Brody Brooks Burke Callahan Carter Castillo Chan Chase Chen Cobb Cohen Cooper
    Costello Crane Cross Crowley Dalton Dawson Delgado Diaz Dixon Donovan Doyle Drake Dubois Duffy
    Dunn Ellis Farrell Fischer Fletcher Flynn Ford Foster Fox Frost Gallo Garcia Gibbs Graves Gray
    Griggs Gupta Hale Harper Hart Hawkins Hayes Hicks Holt Hooper Hudson Hunt Hunter Ito Ivanov
    Jensen Kane Kaplan Keller Khan King Klein Knox Kowalski Kramer Kruger Lambert Lane Lang Lee
    Lopez Lowe Lynch Maddox Malone Marsh Mason McCoy McKenna Mendez Mercer Miller Monroe Moreau
    Moretti Morgan Murphy Nakamura Nash Nguyen Nolan Novak O'Brien O'Neill Okafor Ortega Palmer
    Park Parker Patel Petrov Pierce Porter Price Quinn Ramirez Reed Reyes Riley Rivera Romano Ross
    Russo Sato Sawyer Schultz Shaw Silva Singh Slade Sloane Snow Stark Steele Stone Sullivan
    Tanaka Torres Tucker Turner Vance Vargas Vega Voss Walker Walsh Ward Weaver Webb Weiss West
    Wolfe Wong Wu Yates Young Zhang Azrak Brakka Drox Elric Fenrik Gorlan Jax Kael Korvax Lyrra
    Mordak Nyx Orlok Quill Ragnor Sorka Tarn Vexa Xandor Zorin Ace Blade Buzz Doc Ghost Hawk Raven
    Red Scar Shadow Slim Snake Spike Tank Viper""".split()
RANKS = """Agent Captain Chief Coach Colonel Commander Deputy Detective Doctor Dr. General
    Inspector Judge Lieutenant Lt. Major Mayor Officer President Professor Senator Sergeant Sgt.
    Sheriff""".split()
TITLES_KEPT = """Admiral Aunt Brother Father God King Lady Lord Madam Madame Monsieur Mother Queen Sir
    Sister The Uncle""".split()
SYLLABLES = (
    "al bel cor dar el fen gor hal is jor kal lor mar nor or par ren sar tam ul var wen yas zan".split()
)
ENDINGS = {"he": "ak an ek en ic o on os us y".split(), "she": "a eth i ia ie in ine is y ya".split()}
_OPPOSITES = """he:she himself:herself man:woman men:women boy:girl boys:girls father:mother
    son:daughter sons:daughters brother:sister brothers:sisters husband:wife uncle:aunt nephew:niece
    king:queen prince:princess gentleman:lady gentlemen:ladies sir:madam master:mistress
    boyfriend:girlfriend grandfather:grandmother grandson:granddaughter stepfather:stepmother
    widower:widow papa:mamma dad:mom fiancé:fiancée ex-husband:ex-wife waiter:waitress landlord:landlady
    host:hostess lad:lass fellow:wench monk:nun wizard:witch butler:maid lord:lady mr.:mrs. mr:mrs"""
OPPOSITES = {"him": "her", "his": "her", "hers": "his", "miss": "mr.", "ms.": "mr.", "madame": "monsieur"}
for _male, _female in (pair.split(":") for pair in _OPPOSITES.split()):
    OPPOSITES = {_male: _female, _female: _male} | OPPOSITES
_PAST = """was:is were:are had:has did:does could:can would:will said:says went:goes came:comes saw:sees
    took:takes made:makes knew:knows thought:thinks told:tells found:finds gave:gives got:gets
    felt:feels left:leaves began:begins stood:stands sat:sits heard:hears kept:keeps held:holds
    brought:brings ran:runs met:meets spoke:speaks fell:falls became:becomes grew:grows drew:draws
    threw:throws wrote:writes sent:sends lost:loses led:leads caught:catches broke:breaks wore:wears
    rose:rises meant:means paid:pays put:puts drove:drives struck:strikes spent:spends shook:shakes
    bought:buys fought:fights hid:hides"""
PRESENT_TENSE = dict(pair.split(":") for pair in _PAST.split())
