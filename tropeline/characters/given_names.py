"""Common given names that tell a gender. A model-written list, which leaves out names such as Sam."""

GIVEN_NAMES = {
    "he": """Aaron Abdul Abel Abner Abraham Adam Adolph Adrian Ahmed Aidan Aiden Alan Albert Alberto
    Alec Alejandro Aleksandr Alessandro Alexander Alexandre Alexei Alfonso Alfred Alfredo Ali Alistair
    Allan Alvin Amit Amos Anders Andre Andreas Andrei Andres Andrew Andrey Andy Angelo Anthony Antoine
    Anton Antonio Anwar Archie Arjun Armando Arnold Arthur Arturo Ashok Barney Barry Bart Ben Benjamin
    Benny Bernard Bernie Bert Bill Billy Bob Bobby Brad Bradley Brandon Brendan Brent Bret Brett Brian
    Bruce Bruno Bryan Bryce Buck Bud Burt Buster Cal Caleb Calvin Carl Carlo Carlos Cecil Cedric Chad
    Charles Chester Chet Christian Christoph Christopher Chuck Clarence Claude Claudio Clay Clem Cliff
    Clint Clive Clyde Cody Cole Colin Collin Conor Conrad Corey Cornelius Cory Craig Curtis Cyril Damian
    Damien Damon Dan Daniel Danny Dario Darius Darrell Darren Darryl Daryl Dave Davey David Davy Dean
    Declan Denis Dennis Derek Derrick Devin Dewey Dexter Dick Diego Dimitri Dirk Dmitri Dmitry Dominic
    Donald Donnie Doug Douglas Duane Duncan Dustin Dwayne Dwight Ed Eddie Eddy Edmund Eduardo Edward
    Edwin Eli Elias Elijah Elliot Elmer Elton Elwood Emanuel Emil Emilio Emmanuel Emmett Enrique Enzo
    Eric Erich Erik Ernest Ernesto Ernie Ethan Eugene Evan Ezra Fabian Fabio Federico Felipe Felix
    Fernando Finn Florian Floyd Francesco Francis Francisco Franco Francois Frank Franz Fred Freddie
    Freddy Frederick Gabe Gabriel Gareth Garry Gary Gaston Gavin Gene Geoff Geoffrey George Georges
    Gerald Gerard Gerhard Gerry Gil Gilbert Gilles Giovanni Giuseppe Glen Glenn Gordon Graham Greg
    Gregor Gregory Guillaume Guillermo Gunther Gus Gustav Gustavo Hal Hamish Hank Hans Harold Harry
    Harvey Hassan Hector Heinrich Henrik Henry Herb Herbert Herman Hermann Hiro Hiroshi Homer Horace
    Horatio Howard Hubert Hugh Hugo Ian Igor Ira Irving Isaac Isaiah Ivan Jack Jacob Jacques Jaime Jake
    Jakob Jamal James Jared Jason Jasper Javier Jay Jed Jeff Jeffrey Jeremiah Jeremy Jerome Jerry Jesse
    Jim Jimi Jimmy Joachim Joaquin Joe Joel Joey Johann Johannes John Johnnie Johnny Jon Jonah Jonas
    Jonathan Jonny Jorge Jose Josef Joseph Josh Joshua Josiah Jozef Juan Julian Julien Julio Julius
    Jurgen Justin Karel Karl Keith Ken Kenji Kenneth Kenny Kevin Kirk Konrad Kurt Kwame Kyle Lance Larry
    Lars Laurence Lenny Leo Leon Leonard Leonardo Leroy Lester Liam Lionel Logan Lorenzo Lou Louie Louis
    Luca Lucas Luis Lukas Luke Lyle Mack Magnus Malcolm Manny Manuel Marc Marcel Marcelo Marco Marcus
    Marek Mario Marius Mark Markus Marlon Martin Marty Marvin Mateo Mathias Matt Matthew Matthias
    Maurice Max Melvin Merlin Micah Michael Michel Mick Mickey Miguel Mike Mikey Mikhail Milo Milton
    Mitch Mohamed Mohammad Mohammed Monty Morris Morty Muhammad Murray Myles Nate Nathan Neal Ned Neil
    Neville Nicholas Nick Nicolas Nigel Nikola Nikolai Nikolay Nils Noah Norman Olaf Oleg Oliver Olivier
    Omar Orson Oscar Otis Otto Owen Pablo Paolo Pascal Patrick Paul Paulo Pavel Pedro Percy Pete Peter
    Phil Philip Philippe Phillip Pierre Quentin Rafael Rafe Rahul Raj Ralph Ramon Randall Randolph Randy
    Raul Ravi Ray Reece Reggie Reginald Rene Reuben Rex Ric Ricardo Richard Richie Rick Ricky Rob Robbie
    Robert Roberto Rocco Rocky Rod Rodney Rodrigo Roger Rohan Roland Rolf Ron Ronald Ronnie Roscoe Roy
    Ruben Rudolf Rudolph Rudy Rufus Rupert Russ Russell Ryan Sal Sammy Samson Samuel Sanjay Saul Scott
    Seamus Sean Sebastian Serge Sergei Sergio Seth Shane Shaun Shawn Sid Siegfried Silas Simon Sol Sonny
    Stan Stanley Stefan Stefano Stephan Stephen Steve Steven Stuart Sven Sylvester Takeshi Ted Teddy
    Terence Terry Theo Theodore Thierry Thomas Tim Timothy Tobias Toby Todd Tom Tomas Tommy Tony Travis
    Trent Trevor Trey Tristan Troy Tyler Tyrone Tyson Vern Vernon Vic Victor Vijay Vikram Viktor Vin
    Vince Vincent Vinnie Virgil Vito Vlad Vladimir Wally Walt Walter Warren Wayne Wendell Wes Wesley Wil
    Wilbur Wilfred Wilhelm Willem William Willie Willy Wolfgang Woody Wyatt Xander Xavier Yusuf Zac Zach
    Zachary Zack Zeke""".split(),
    "she": """Abby Abigail Adele Adeline Agatha Agnes Aimee Aisha Alexa Alexandra Alexis Alice Alicia
    Alison Allie Allison Alma Alyssa Amanda Amara Amber Amelia Amelie Amy Ana Anastasia Angela Angelica
    Angelina Angie Anita Anjali Ann Anna Annabel Annabelle Anne Annette Annie Antonia Anya Arlene
    Artemis Arya Asha Athena Aubrey Audrey Ava Babs Barbara Barbie Bea Beatrice Becca Becky Belinda
    Bella Belle Bernadette Bernice Bertha Bess Bessie Beth Bethany Betsy Betty Beverly Bianca Blanche
    Bonnie Brenda Brianna Bridget Britney Brittany Brooke Caitlin Callie Camilla Camille Candace Cara
    Carla Carlotta Carly Carmen Carol Carole Caroline Carolyn Carrie Cassandra Cassie Catherine Cathy
    Cecilia Celeste Celia Celine Charlene Charlotte Cher Cheryl Chloe Christina Christine Christy Cindy
    Clair Claire Clara Clare Clarice Clarissa Claudia Cleo Colette Colleen Connie Constance Cora
    Cordelia Corinne Courtney Cristina Cynthia Daisy Daniela Danielle Daphne Darla Darlene Deanna Debbie
    Deborah Debra Deirdre Delia Delilah Della Denise Diana Diane Dinah Dolly Dolores Donna Dora Doris
    Dorothea Dorothy Dottie Durga Edie Edith Edna Effie Eileen Elaine Eleanor Elena Elisa Elisabeth
    Elise Eliza Elizabeth Ella Ellen Ellie Elsa Elsbeth Elsie Elvira Emilia Emily Emma Enid Erica Erika
    Erin Estelle Esther Ethel Eunice Eva Eve Evelyn Evie Fanny Fatima Fay Faye Felicia Felicity Fiona
    Flo Flora Frances Francesca Gabby Gabrielle Gail Geeta Gemma Genevieve Georgina Geraldine Gertrude
    Gilda Gillian Gina Ginger Ginny Gladys Glenda Gloria Grace Gracie Greta Gretchen Gwen Gwendolyn
    Hailey Hana Hanna Hannah Harriet Hattie Hazel Heather Heidi Helen Helena Helene Henrietta Hester
    Hilary Hilda Hillary Holly Ida Imogen Indira Inez Inga Ingrid Iona Irene Irina Iris Irma Isabel
    Isabella Isabelle Isobel Ivy Izzy Jacqueline Jade Jana Jane Janet Janice Jasmine Jayne Jeanette
    Jeanie Jeanne Jen Jenna Jennie Jennifer Jenny Jessica Jill Jillian Joan Joanna Joanne Jocelyn Jodie
    Johanna Josephine Josie Joyce Juanita Judith Judy Julia Juliana Julie Juliet Juliette Kaitlyn Kara
    Karen Karin Kat Kate Katharine Katherine Kathleen Kathryn Kathy Katie Katrina Katy Katya Kayla Keiko
    Kelly Kelsey Kendra Kimberley Kimberly Kira Kirsten Kitty Kristen Kristin Kristina Kylie Lacey Lacy
    Lana Lara Laura Laurel Lauren Laurie Layla Leah Leanne Leila Lena Lenore Leona Lexie Libby Lila
    Lilith Lillian Lilly Lily Lina Linda Lindsey Lisa Lissa Liv Liz Liza Lizzie Lizzy Lois Lola Loretta
    Lori Lorna Lorraine Lottie Louise Luanne Lucia Lucie Lucille Lucinda Lucy Luisa Lulu Luna Lupe Lydia
    Lynn Lynne Mabel Maddie Maddy Madeleine Madeline Madge Mae Magdalene Maggie Maisie Mallory Mandy
    Mara Marcia Marcie Margaret Margarita Marge Margie Margo Margot Marguerite Maria Marian Mariana
    Marianne Marie Marilyn Marina Marissa Marjorie Marla Marlene Marnie Marsha Marta Martha Martina Mary
    Matilda Maud Maude Maureen Mavis Maxine Maya Meg Megan Mei Melanie Melinda Melissa Melody Meredith
    Mia Michele Michelle Mildred Millie Mimi Mina Mindy Minnie Mira Miranda Miriam Missy Misty Mitzi
    Moira Molly Mona Monica Monique Muriel Myra Myrna Myrtle Nadia Nadine Nan Nancy Naomi Natalia
    Natalie Natasha Nell Nellie Nicole Nikki Nina Noelle Nora Noreen Norma Odette Olga Olivia Opal
    Ophelia Paige Pam Pamela Patricia Patsy Patti Patty Paula Pauline Pearl Peg Peggy Penelope Penny
    Petra Phoebe Phyllis Polly Pooja Poppy Priscilla Priya Prudence Rachel Radha Ramona Rani Rebecca
    Regina Renee Rhea Rhoda Rhonda Rihanna Rita Roberta Robyn Rosa Rosalie Rosalind Rose Rosemary Rosie
    Roxanne Roxie Roxy Ruby Ruth Sabine Sabrina Sadie Sakura Sally Samantha Sandra Sara Sarah Scarlett
    Selena Selma Serena Sharon Sheila Shelley Shelly Sherry Sheryl Shirley Silvia Simone Skye Sofia
    Sofie Sondra Sonia Sonya Sophia Sophie Stacey Stacie Stacy Stella Stephanie Sue Suki Sunita Susan
    Susannah Susie Suzanne Suzy Sybil Sylvia Sylvie Tabitha Tamara Tammy Tanya Tara Tasha Tatiana Teresa
    Terri Tess Tessa Thelma Theresa Therese Tia Tiffany Tina Tracey Trish Trixie Trudy Ursula Valerie
    Vanessa Velma Vera Verna Veronica Vicki Vicky Victoria Viola Violet Vivian Vivien Wanda Wendy Willow
    Wilma Winnie Yolanda Yvonne Zelda Zoe Zoey""".split(),
}
GENDER_OF_NAME = {name.lower(): gender for gender, names in GIVEN_NAMES.items() for name in names}
