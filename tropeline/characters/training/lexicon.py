"""Words for restyling a novel as a synopsis. The names are model-written, and are no one's in particular."""

GIVEN_NAMES = {
    "he": """Aaron Adam Ahmed Akira Alan Alex Andre Andy Anton Arjun Barry Ben Bill Billy Bob
    Bobby Brad Brian Bruce Buck Carl Carlos Chad Charlie Chris Chuck Clint Cody Cole Craig Dale
    Dan Danny Dave Dean Derek Diego Dmitri Don Doug Duke Dwayne Earl Eddie Eli Eric Ethan Felix
    Finn Frank Gary Gene Greg Gus Hank Hans Harry Hiro Hugo Ian Igor Ivan Jack Jake Jamal Jason
    Jay Jeff Jerry Jesse Jim Jimmy Joe Joey Johnny Josh Juan Kenji Kevin Kurt Kwame Kyle Larry
    Lenny Leo Liam Logan Lou Luis Luke Marco Mark Marty Matt Max Mickey Miguel Mike Mitch Nate
    Neil Nick Noah Omar Oscar Otto Pablo Pete Phil Raj Ravi Ray Rex Rick Rob Rocco Ron Roy Russ
    Ryan Sam Scott Sean Seth Shane Stan Steve Takeshi Ted Tim Toby Todd Tommy Tony Travis Troy
    Tyler Vic Vijay Vince Wade Walt Wayne Will Woody Yusuf Zack Zeke""".split(),
    "she": """Abby Aisha Alex Alice Allison Amanda Amber Amy Ana Angela Anjali Annie April Ashley
    Becky Bella Beth Betty Bonnie Brenda Brooke Carla Carmen Carol Carrie Casey Cassie Chloe Cindy
    Claire Connie Daisy Dana Dawn Debbie Diane Donna Elena Ellie Emily Emma Erin Eva Faith Fatima
    Fiona Gail Gina Ginny Gloria Grace Greta Gwen Hannah Heather Holly Hope Ingrid Iris Ivy Jackie
    Jade Janet Jenny Jess Jessica Jill Joan Jodie Joy Judy Julie June Karen Kate Katya Keiko Kelly
    Kim Kristen Laura Laurie Leah Leila Lena Lily Linda Lisa Liz Lois Lola Lucy Maggie Mandy Maria
    Marnie Maya Meg Megan Mei Mia Michelle Mindy Molly Monica Nadia Nancy Naomi Natalie Nicole
    Nikki Nina Nora Olga Paige Pam Penny Priya Rachel Rita Rosa Rose Roxy Ruby Sally Sam Sandy
    Sara Shelly Sofia Stacy Sue Tara Tess Tina Tracy Trish Valerie Vera Vicky Wendy Yuki Zoe""".split(),
}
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
TITLES_KEPT = "Admiral Aunt Father God King Lady Lord Madame Mother Queen Sir Sister The Uncle".split()
PRESENT_TENSE = dict(
    pair.split(":")
    for pair in """was:is were:are had:has did:does could:can would:will said:says went:goes came:comes saw:sees
    took:takes made:makes knew:knows thought:thinks told:tells found:finds gave:gives got:gets felt:feels
    left:leaves began:begins stood:stands sat:sits heard:hears kept:keeps held:holds brought:brings ran:runs
    met:meets spoke:speaks fell:falls became:becomes grew:grows drew:draws threw:throws wrote:writes sent:sends
    lost:loses led:leads caught:catches broke:breaks wore:wears rose:rises meant:means paid:pays put:puts
    drove:drives struck:strikes spent:spends shook:shakes bought:buys fought:fights hid:hides""".split()
)
