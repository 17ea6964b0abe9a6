<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<sentences>
    <sentence id="train-1">
        <text>The lamb stew was delicious and came with warm bread.</text>
        <aspectTerms>
            <aspectTerm term="lamb stew" polarity="positive" from="4" to="13"/>
            <aspectTerm term="bread" polarity="positive" from="47" to="52"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-2">
        <text>Our waiter was rude from the moment we sat down.</text>
        <aspectTerms>
            <aspectTerm term="waiter" polarity="negative" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-3">
        <text>We ordered the noodles and two beers.</text>
        <aspectTerms>
            <aspectTerm term="noodles" polarity="neutral" from="15" to="22"/>
            <aspectTerm term="beers" polarity="neutral" from="31" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-4">
        <text>Excellent dumplings, terrible service.</text>
        <aspectTerms>
            <aspectTerm term="dumplings" polarity="positive" from="10" to="19"/>
            <aspectTerm term="service" polarity="negative" from="30" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-5">
        <text>I loved the lemon tart so much that I ordered another.</text>
        <aspectTerms>
            <aspectTerm term="lemon tart" polarity="positive" from="12" to="22"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-6">
        <text>The soup arrived cold and far too salty.</text>
        <aspectTerms>
            <aspectTerm term="soup" polarity="negative" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-7">
        <text>The menu is written on a board by the door.</text>
        <aspectTerms>
            <aspectTerm term="menu" polarity="neutral" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-8">
        <text>Friendly staff and fresh fish keep us coming back.</text>
        <aspectTerms>
            <aspectTerm term="staff" polarity="positive" from="9" to="14"/>
            <aspectTerm term="fish" polarity="positive" from="25" to="29"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-9">
        <text>The steak was dry, but the fries were excellent.</text>
        <aspectTerms>
            <aspectTerm term="steak" polarity="negative" from="4" to="9"/>
            <aspectTerm term="fries" polarity="positive" from="27" to="32"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-10">
        <text>My sister had the salad and I had the curry.</text>
        <aspectTerms>
            <aspectTerm term="salad" polarity="neutral" from="18" to="23"/>
            <aspectTerm term="curry" polarity="neutral" from="38" to="43"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-11">
        <text>We went there on a rainy Tuesday.</text>
    </sentence>
    <sentence id="train-12">
        <text>The coffee was not good.</text>
        <aspectTerms>
            <aspectTerm term="coffee" polarity="negative" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-13">
        <text>The prices are not bad for this part of town.</text>
        <aspectTerms>
            <aspectTerm term="prices" polarity="positive" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-14">
        <text>Their garlic bread is the best I have had in years.</text>
        <aspectTerms>
            <aspectTerm term="garlic bread" polarity="positive" from="6" to="18"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-15">
        <text>The dining room is noisy and the chairs are uncomfortable.</text>
        <aspectTerms>
            <aspectTerm term="dining room" polarity="negative" from="4" to="15"/>
            <aspectTerm term="chairs" polarity="negative" from="33" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-16">
        <text>Lunch is served from noon until three.</text>
        <aspectTerms>
            <aspectTerm term="Lunch" polarity="neutral" from="0" to="5"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-17">
        <text>The pasta was tasty but a little cold.</text>
        <aspectTerms>
            <aspectTerm term="pasta" polarity="conflict" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-18">
        <text>A wonderful wine list makes up for the slow kitchen.</text>
        <aspectTerms>
            <aspectTerm term="wine list" polarity="positive" from="12" to="21"/>
            <aspectTerm term="kitchen" polarity="negative" from="44" to="51"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-19">
        <text>I would not recommend the fish tacos to anyone.</text>
        <aspectTerms>
            <aspectTerm term="fish tacos" polarity="negative" from="26" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-20">
        <text>The chocolate cake is out of this world.</text>
        <aspectTerms>
            <aspectTerm term="chocolate cake" polarity="positive" from="4" to="18"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-21">
        <text>The oysters cost an arm and a leg.</text>
        <aspectTerms>
            <aspectTerm term="oysters" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-22">
        <text>The pizza here is better than the pizza at their other place.</text>
        <aspectTerms>
            <aspectTerm term="pizza" polarity="positive" from="4" to="9"/>
            <aspectTerm term="pizza" polarity="negative" from="34" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-23">
        <text>We sat at the bar until our friends arrived.</text>
        <aspectTerms>
            <aspectTerm term="bar" polarity="neutral" from="14" to="17"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-24">
        <text>The waitress was friendly, quick and helpful.</text>
        <aspectTerms>
            <aspectTerm term="waitress" polarity="positive" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-25">
        <text>Bland rice, greasy chicken and a dirty table.</text>
        <aspectTerms>
            <aspectTerm term="rice" polarity="negative" from="6" to="10"/>
            <aspectTerm term="chicken" polarity="negative" from="19" to="26"/>
            <aspectTerm term="table" polarity="negative" from="39" to="44"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-26">
        <text>The burgers are juicy and delicious.</text>
        <aspectTerms>
            <aspectTerm term="burger" polarity="positive" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-27">
        <text>If the music were not so loud, I might come back.</text>
        <aspectTerms>
            <aspectTerm term="music" polarity="negative" from="7" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-28">
        <text>You can order the curry with rice or bread.</text>
        <aspectTerms>
            <aspectTerm term="curry" polarity="neutral" from="18" to="23"/>
            <aspectTerm term="rice" polarity="neutral" from="29" to="33"/>
            <aspectTerm term="bread" polarity="neutral" from="37" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-29">
        <text>I will be back next week with my parents.</text>
    </sentence>
    <sentence id="train-30">
        <text>The terrace is lovely on a summer evening.</text>
        <aspectTerms>
            <aspectTerm term="terrace" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-31">
        <text>Great cocktails, although the bartender was rude.</text>
        <aspectTerms>
            <aspectTerm term="cocktails" polarity="positive" from="6" to="15"/>
            <aspectTerm term="bartender" polarity="negative" from="30" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-32">
        <text>The dessert was a real disappointment.</text>
        <aspectTerms>
            <aspectTerm term="dessert" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-33">
        <text>They have a brunch menu on Sundays.</text>
        <aspectTerms>
            <aspectTerm term="brunch menu" polarity="neutral" from="12" to="23"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-34">
        <text>Nothing was wrong with the food; in fact it was excellent.</text>
        <aspectTerms>
            <aspectTerm term="food" polarity="positive" from="27" to="31"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-35">
        <text>The service was friendly but painfully slow.</text>
        <aspectTerms>
            <aspectTerm term="service" polarity="conflict" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-36">
        <text>The roast duck with plum sauce was perfect.</text>
        <aspectTerms>
            <aspectTerm term="roast duck with plum sauce" polarity="positive" from="4" to="30"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-37">
        <text>We waited an hour for a tiny, overpriced salad.</text>
        <aspectTerms>
            <aspectTerm term="salad" polarity="negative" from="41" to="46"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-38">
        <text>The owner told us that they close at ten.</text>
        <aspectTerms>
            <aspectTerm term="owner" polarity="neutral" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-39">
        <text>Amazing sushi at fair prices!</text>
        <aspectTerms>
            <aspectTerm term="sushi" polarity="positive" from="8" to="13"/>
            <aspectTerm term="prices" polarity="positive" from="22" to="28"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-40">
        <text>The bread was stale and the butter was worse.</text>
        <aspectTerms>
            <aspectTerm term="bread" polarity="negative" from="4" to="9"/>
            <aspectTerm term="butter" polarity="negative" from="28" to="34"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-41">
        <text>The atmosphere is warm and the food is awful.</text>
        <aspectTerms>
            <aspectTerm term="atmosphere" polarity="positive" from="4" to="14"/>
            <aspectTerm term="food" polarity="negative" from="31" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-42">
        <text>I asked for water and the bill.</text>
        <aspectTerms>
            <aspectTerm term="water" polarity="neutral" from="12" to="17"/>
            <aspectTerm term="bill" polarity="neutral" from="26" to="30"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-43">
        <text>Do yourself a favor and try the mushroom risotto.</text>
        <aspectTerms>
            <aspectTerm term="mushroom risotto" polarity="positive" from="32" to="48"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-44">
        <text>The portions are generous, so come hungry.</text>
        <aspectTerms>
            <aspectTerm term="portions" polarity="positive" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-45">
        <text>Our server forgot us twice and never said sorry.</text>
        <aspectTerms>
            <aspectTerm term="server" polarity="negative" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-46">
        <text>It is two streets from the station.</text>
    </sentence>
    <sentence id="train-47">
        <text>The tea comes in a pot for two.</text>
        <aspectTerms>
            <aspectTerm term="tea" polarity="neutral" from="4" to="7"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-48">
        <text>The shrimp was not fresh, and the sauce was bland.</text>
        <aspectTerms>
            <aspectTerm term="shrimp" polarity="negative" from="4" to="10"/>
            <aspectTerm term="sauce" polarity="negative" from="34" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-49">
        <text>I have never had a bad meal here.</text>
        <aspectTerms>
            <aspectTerm term="meal" polarity="positive" from="23" to="27"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-50">
        <text>The decor is ugly, but the noodles are fantastic.</text>
        <aspectTerms>
            <aspectTerm term="decor" polarity="negative" from="4" to="9"/>
            <aspectTerm term="noodles" polarity="positive" from="27" to="34"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-51">
        <text>The chef does a wonderful job with simple vegetables.</text>
        <aspectTerms>
            <aspectTerm term="chef" polarity="positive" from="4" to="8"/>
            <aspectTerm term="vegetables" polarity="positive" from="42" to="52"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-52">
        <text>The wine was average, nothing more and nothing less.</text>
        <aspectTerms>
            <aspectTerm term="wine" polarity="neutral" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-53">
        <text>Horrible coffee, horrible cake, horrible morning.</text>
        <aspectTerms>
            <aspectTerm term="coffee" polarity="negative" from="9" to="15"/>
            <aspectTerm term="cake" polarity="negative" from="26" to="30"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-54">
        <text>The tomato soup really hit the spot.</text>
        <aspectTerms>
            <aspectTerm term="tomato soup" polarity="positive" from="4" to="15"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-55">
        <text>We stopped in for drinks before the show.</text>
        <aspectTerms>
            <aspectTerm term="drinks" polarity="neutral" from="18" to="24"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-56">
        <text>The manager was kind and fixed our order at once.</text>
        <aspectTerms>
            <aspectTerm term="manager" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-57">
        <text>The ribs looked great but were rather dry.</text>
        <aspectTerms>
            <aspectTerm term="ribs" polarity="conflict" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-58">
        <text>Skip the pancakes and get the delicious omelette.</text>
        <aspectTerms>
            <aspectTerm term="pancakes" polarity="negative" from="9" to="17"/>
            <aspectTerm term="omelette" polarity="positive" from="40" to="48"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-59">
        <text>The bathroom was dirty and smelled terrible.</text>
        <aspectTerms>
            <aspectTerm term="bathroom" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-60">
        <text>The fish was much better than the dry chicken.</text>
        <aspectTerms>
            <aspectTerm term="fish" polarity="positive" from="4" to="8"/>
            <aspectTerm term="chicken" polarity="negative" from="38" to="45"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-61">
        <text>There are six tables inside and four outside.</text>
        <aspectTerms>
            <aspectTerm term="tables" polarity="neutral" from="14" to="20"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-62">
        <text>What a night!</text>
    </sentence>
    <sentence id="train-63">
        <text>The ice cream is homemade and wonderful.</text>
        <aspectTerms>
            <aspectTerm term="ice cream" polarity="positive" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-64">
        <text>The staff were not friendly at all.</text>
        <aspectTerms>
            <aspectTerm term="staff" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-65">
        <text>The sandwich comes with fries on the side.</text>
        <aspectTerms>
            <aspectTerm term="sandwich" polarity="neutral" from="4" to="12"/>
            <aspectTerm term="fries" polarity="neutral" from="24" to="29"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-66">
        <text>Fast delivery, and the pizza was still hot.</text>
        <aspectTerms>
            <aspectTerm term="delivery" polarity="positive" from="5" to="13"/>
            <aspectTerm term="pizza" polarity="positive" from="23" to="28"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-67">
        <text>The lobster was nothing to write home about.</text>
        <aspectTerms>
            <aspectTerm term="lobster" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-68">
        <text>I enjoyed the view but hated the food.</text>
        <aspectTerms>
            <aspectTerm term="view" polarity="positive" from="14" to="18"/>
            <aspectTerm term="food" polarity="negative" from="33" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-69">
        <text>The rice was perfect, and even the next day the rice was good.</text>
        <aspectTerms>
            <aspectTerm term="rice" polarity="positive" from="4" to="8"/>
            <aspectTerm term="rice" polarity="positive" from="48" to="52"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-70">
        <text>We booked a table for eight o'clock.</text>
        <aspectTerms>
            <aspectTerm term="table" polarity="neutral" from="12" to="17"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-71">
        <text>The beer was warm, flat and expensive.</text>
        <aspectTerms>
            <aspectTerm term="beer" polarity="negative" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-72">
        <text>A cozy room, lovely music and attentive waiters.</text>
        <aspectTerms>
            <aspectTerm term="room" polarity="positive" from="7" to="11"/>
            <aspectTerm term="music" polarity="positive" from="20" to="25"/>
            <aspectTerm term="waiters" polarity="positive" from="40" to="47"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-73">
        <text>The tacos would be fine if they were not so greasy.</text>
        <aspectTerms>
            <aspectTerm term="tacos" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-74">
        <text>My father ordered the steak, as he always does.</text>
        <aspectTerms>
            <aspectTerm term="steak" polarity="neutral" from="22" to="27"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-75">
        <text>The cheese plate was a pleasant surprise.</text>
        <aspectTerms>
            <aspectTerm term="cheese plate" polarity="positive" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-76">
        <text>Poor service ruined an otherwise excellent dinner.</text>
        <aspectTerms>
            <aspectTerm term="service" polarity="negative" from="5" to="12"/>
            <aspectTerm term="dinner" polarity="positive" from="43" to="49"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-77">
        <text>The menu is creative, though a bit confusing.</text>
        <aspectTerms>
            <aspectTerm term="menu" polarity="conflict" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-78">
        <text>They opened last spring.</text>
    </sentence>
    <sentence id="train-79">
        <text>The salmon was fresh and beautifully cooked.</text>
        <aspectTerms>
            <aspectTerm term="salmon" polarity="positive" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-80">
        <text>The portions are tiny and the prices are ridiculous.</text>
        <aspectTerms>
            <aspectTerm term="portions" polarity="negative" from="4" to="12"/>
            <aspectTerm term="prices" polarity="negative" from="30" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-81">
        <text>Breakfast starts at seven on weekdays.</text>
        <aspectTerms>
            <aspectTerm term="Breakfast" polarity="neutral" from="0" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-82">
        <text>I can't say enough good things about the dumplings.</text>
        <aspectTerms>
            <aspectTerm term="dumplings" polarity="positive" from="41" to="50"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-83">
        <text>The hostess gave us the cold shoulder.</text>
        <aspectTerms>
            <aspectTerm term="hostess" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-84">
        <text>The curry was fantastic while the bread was burnt.</text>
        <aspectTerms>
            <aspectTerm term="curry" polarity="positive" from="4" to="9"/>
            <aspectTerm term="bread" polarity="negative" from="34" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-85">
        <text>The waiter brought the menu and took our coats.</text>
        <aspectTerms>
            <aspectTerm term="waiter" polarity="neutral" from="4" to="10"/>
            <aspectTerm term="menu" polarity="neutral" from="23" to="27"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-86">
        <text>The crème brûlée was excellent.</text>
        <aspectTerms>
            <aspectTerm term="crème brûlée" polarity="positive" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-87">
        <text>Avoid the seafood platter, which made me sick.</text>
        <aspectTerms>
            <aspectTerm term="seafood platter" polarity="negative" from="10" to="25"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-88">
        <text>Good coffee and comfortable chairs make it a nice place to read.</text>
        <aspectTerms>
            <aspectTerm term="coffee" polarity="positive" from="5" to="11"/>
            <aspectTerm term="chairs" polarity="positive" from="28" to="34"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-89">
        <text>The pork was tough and the potatoes were cold.</text>
        <aspectTerms>
            <aspectTerm term="pork" polarity="negative" from="4" to="8"/>
            <aspectTerm term="potatoes" polarity="negative" from="27" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-90">
        <text>The kitchen is at the back, next to the stairs.</text>
        <aspectTerms>
            <aspectTerm term="kitchen" polarity="neutral" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-91">
        <text>The salad wasn't bland at all.</text>
        <aspectTerms>
            <aspectTerm term="salad" polarity="positive" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-92">
        <text>The desserts are amazing, but the wait is terrible.</text>
        <aspectTerms>
            <aspectTerm term="desserts" polarity="positive" from="4" to="12"/>
            <aspectTerm term="wait" polarity="negative" from="34" to="38"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-93">
        <text>I had a glass of red wine with the pasta.</text>
        <aspectTerms>
            <aspectTerm term="red wine" polarity="neutral" from="17" to="25"/>
            <aspectTerm term="pasta" polarity="neutral" from="35" to="40"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-94">
        <text>My friend picked this place for her birthday.</text>
    </sentence>
    <sentence id="train-95">
        <text>The fried chicken is crisp, juicy and cheap.</text>
        <aspectTerms>
            <aspectTerm term="fried chicken" polarity="positive" from="4" to="17"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-96">
        <text>The worst sushi I have eaten this year.</text>
        <aspectTerms>
            <aspectTerm term="sushi" polarity="negative" from="10" to="15"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-97">
        <text>The atmosphere is fun, but it gets too loud.</text>
        <aspectTerms>
            <aspectTerm term="atmosphere" polarity="conflict" from="4" to="14"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-98">
        <text>The service was excellent from start to finish.</text>
        <aspectTerms>
            <aspectTerm term="service" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-99">
        <text>The sauce didn't taste of anything.</text>
        <aspectTerms>
            <aspectTerm term="sauce" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-100">
        <text>They sell sandwiches and soup to take away.</text>
        <aspectTerms>
            <aspectTerm term="sandwiches" polarity="neutral" from="10" to="20"/>
            <aspectTerm term="soup" polarity="neutral" from="25" to="29"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-101">
        <text>The lamb was tender, unlike the tough beef.</text>
        <aspectTerms>
            <aspectTerm term="lamb" polarity="positive" from="4" to="8"/>
            <aspectTerm term="beef" polarity="negative" from="38" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-102">
        <text>We loved the garden and the friendly owner.</text>
        <aspectTerms>
            <aspectTerm term="garden" polarity="positive" from="13" to="19"/>
            <aspectTerm term="owner" polarity="positive" from="37" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-103">
        <text>The delivery was late and the noodles were soggy.</text>
        <aspectTerms>
            <aspectTerm term="delivery" polarity="negative" from="4" to="12"/>
            <aspectTerm term="noodles" polarity="negative" from="30" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-104">
        <text>After dinner we walked to the river.</text>
        <aspectTerms>
            <aspectTerm term="dinner" polarity="neutral" from="6" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-105">
        <text>The apple pie is worth every penny.</text>
        <aspectTerms>
            <aspectTerm term="apple pie" polarity="positive" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-106">
        <text>The cocktails are weak and overpriced.</text>
        <aspectTerms>
            <aspectTerm term="cocktails" polarity="negative" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-107">
        <text>The food was delicious even though the room was cramped.</text>
        <aspectTerms>
            <aspectTerm term="food" polarity="positive" from="4" to="8"/>
            <aspectTerm term="room" polarity="negative" from="39" to="43"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-108">
        <text>Fish &amp; chips is what my brother always talks about.</text>
    </sentence>
    <sentence id="train-109">
        <text>The bill came to forty dollars for two.</text>
        <aspectTerms>
            <aspectTerm term="bill" polarity="neutral" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-110">
        <text>I highly recommend the grilled octopus.</text>
        <aspectTerms>
            <aspectTerm term="grilled octopus" polarity="positive" from="23" to="38"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-111">
        <text>The eggs were awful, and I sent the eggs back.</text>
        <aspectTerms>
            <aspectTerm term="eggs" polarity="negative" from="4" to="8"/>
            <aspectTerm term="eggs" polarity="negative" from="36" to="40"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-112">
        <text>The wine list has bottles from France and Spain.</text>
        <aspectTerms>
            <aspectTerm term="wine list" polarity="neutral" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-113">
        <text>Lovely decor cannot save such bland food.</text>
        <aspectTerms>
            <aspectTerm term="decor" polarity="positive" from="7" to="12"/>
            <aspectTerm term="food" polarity="negative" from="36" to="40"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-114">
        <text>The bartender made us a great drink.</text>
        <aspectTerms>
            <aspectTerm term="bartender" polarity="positive" from="4" to="13"/>
            <aspectTerm term="drink" polarity="positive" from="30" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-115">
        <text>The waiters were slow and careless.</text>
        <aspectTerms>
            <aspectTerm term="waiter" polarity="negative" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-116">
        <text>We shared a pizza between the three of us.</text>
        <aspectTerms>
            <aspectTerm term="pizza" polarity="neutral" from="12" to="17"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-117">
        <text>The burger was juicy, but too salty for me.</text>
        <aspectTerms>
            <aspectTerm term="burger" polarity="conflict" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-118">
        <text>Their "famous" meatballs are dry and boring.</text>
        <aspectTerms>
            <aspectTerm term="meatballs" polarity="negative" from="15" to="24"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-119">
        <text>The vegetables are always fresh, and the staff are always kind.</text>
        <aspectTerms>
            <aspectTerm term="vegetables" polarity="positive" from="4" to="14"/>
            <aspectTerm term="staff" polarity="positive" from="41" to="46"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-120">
        <text>Only come here if you enjoy bad service.</text>
        <aspectTerms>
            <aspectTerm term="service" polarity="negative" from="32" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-121">
        <text>The soup changes every day.</text>
        <aspectTerms>
            <aspectTerm term="soup" polarity="neutral" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-122">
        <text>The steak was second to none.</text>
        <aspectTerms>
            <aspectTerm term="steak" polarity="positive" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-123">
        <text>The music was awful but the beer was great.</text>
        <aspectTerms>
            <aspectTerm term="music" polarity="negative" from="4" to="9"/>
            <aspectTerm term="beer" polarity="positive" from="28" to="32"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-124">
        <text>I do not know when we will be in town again.</text>
    </sentence>
    <sentence id="train-125">
        <text>The breakfast was tasty and the tea was excellent.</text>
        <aspectTerms>
            <aspectTerm term="breakfast" polarity="positive" from="4" to="13"/>
            <aspectTerm term="tea" polarity="positive" from="32" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-126">
        <text>The chef used to work in Lyon.</text>
        <aspectTerms>
            <aspectTerm term="chef" polarity="neutral" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-127">
        <text>The pasta was worse than anything I cook at home.</text>
        <aspectTerms>
            <aspectTerm term="pasta" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-128">
        <text>Nice waitress, shame about the soggy fries.</text>
        <aspectTerms>
            <aspectTerm term="waitress" polarity="positive" from="5" to="13"/>
            <aspectTerm term="fries" polarity="negative" from="37" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-129">
        <text>The cake was not too sweet, just perfect.</text>
        <aspectTerms>
            <aspectTerm term="cake" polarity="positive" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-130">
        <text>The lunch was expensive and disappointing.</text>
        <aspectTerms>
            <aspectTerm term="lunch" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-131">
        <text>The keyboard is comfortable and quiet.</text>
        <aspectTerms>
            <aspectTerm term="keyboard" polarity="positive" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-132">
        <text>The battery died after only two hours.</text>
        <aspectTerms>
            <aspectTerm term="battery" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-133">
        <text>It comes with a charger and a short cable.</text>
        <aspectTerms>
            <aspectTerm term="charger" polarity="neutral" from="16" to="23"/>
            <aspectTerm term="cable" polarity="neutral" from="36" to="41"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-134">
        <text>Beautiful screen, terrible speakers.</text>
        <aspectTerms>
            <aspectTerm term="screen" polarity="positive" from="10" to="16"/>
            <aspectTerm term="speakers" polarity="negative" from="27" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-135">
        <text>I love the battery life on this machine.</text>
        <aspectTerms>
            <aspectTerm term="battery life" polarity="positive" from="11" to="23"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-136">
        <text>The fan is loud even when nothing is running.</text>
        <aspectTerms>
            <aspectTerm term="fan" polarity="negative" from="4" to="7"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-137">
        <text>The power button is on the left side.</text>
        <aspectTerms>
            <aspectTerm term="power button" polarity="neutral" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-138">
        <text>A fast processor and plenty of memory make work a pleasure.</text>
        <aspectTerms>
            <aspectTerm term="processor" polarity="positive" from="7" to="16"/>
            <aspectTerm term="memory" polarity="positive" from="31" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-139">
        <text>The trackpad is awful, but the keyboard is excellent.</text>
        <aspectTerms>
            <aspectTerm term="trackpad" polarity="negative" from="4" to="12"/>
            <aspectTerm term="keyboard" polarity="positive" from="31" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-140">
        <text>I installed Linux and moved my files over.</text>
        <aspectTerms>
            <aspectTerm term="Linux" polarity="neutral" from="12" to="17"/>
            <aspectTerm term="files" polarity="neutral" from="31" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-141">
        <text>I bought it in March for school.</text>
    </sentence>
    <sentence id="train-142">
        <text>The webcam is not good.</text>
        <aspectTerms>
            <aspectTerm term="webcam" polarity="negative" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-143">
        <text>The speakers are not bad for such a thin laptop.</text>
        <aspectTerms>
            <aspectTerm term="speakers" polarity="positive" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-144">
        <text>This is the best display I have ever owned.</text>
        <aspectTerms>
            <aspectTerm term="display" polarity="positive" from="17" to="24"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-145">
        <text>The hinge is weak and the case feels cheap.</text>
        <aspectTerms>
            <aspectTerm term="hinge" polarity="negative" from="4" to="9"/>
            <aspectTerm term="case" polarity="negative" from="26" to="30"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-146">
        <text>The warranty lasts for one year.</text>
        <aspectTerms>
            <aspectTerm term="warranty" polarity="neutral" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-147">
        <text>The screen is sharp but a little dim.</text>
        <aspectTerms>
            <aspectTerm term="screen" polarity="conflict" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-148">
        <text>Excellent performance makes up for the ugly design.</text>
        <aspectTerms>
            <aspectTerm term="performance" polarity="positive" from="10" to="21"/>
            <aspectTerm term="design" polarity="negative" from="44" to="50"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-149">
        <text>I would not recommend their customer service to anyone.</text>
        <aspectTerms>
            <aspectTerm term="customer service" polarity="negative" from="28" to="44"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-150">
        <text>The setup was a piece of cake.</text>
        <aspectTerms>
            <aspectTerm term="setup" polarity="positive" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-151">
        <text>The extended warranty costs an arm and a leg.</text>
        <aspectTerms>
            <aspectTerm term="extended warranty" polarity="negative" from="4" to="21"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-152">
        <text>The new keyboard is better than the old keyboard, which always stuck.</text>
        <aspectTerms>
            <aspectTerm term="keyboard" polarity="positive" from="8" to="16"/>
            <aspectTerm term="keyboard" polarity="negative" from="40" to="48"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-153">
        <text>I plug a monitor into it at the office.</text>
        <aspectTerms>
            <aspectTerm term="monitor" polarity="neutral" from="9" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-154">
        <text>The support team was friendly, quick and helpful.</text>
        <aspectTerms>
            <aspectTerm term="support team" polarity="positive" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-155">
        <text>Slow startup, a noisy fan and a dim screen.</text>
        <aspectTerms>
            <aspectTerm term="startup" polarity="negative" from="5" to="12"/>
            <aspectTerm term="fan" polarity="negative" from="22" to="25"/>
            <aspectTerm term="screen" polarity="negative" from="36" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-156">
        <text>The speakers are clear and powerful.</text>
        <aspectTerms>
            <aspectTerm term="speaker" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-157">
        <text>If the charger were not so heavy, I might carry it.</text>
        <aspectTerms>
            <aspectTerm term="charger" polarity="negative" from="7" to="14"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-158">
        <text>You can order it with Windows or Linux.</text>
        <aspectTerms>
            <aspectTerm term="Windows" polarity="neutral" from="22" to="29"/>
            <aspectTerm term="Linux" polarity="neutral" from="33" to="38"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-159">
        <text>My last laptop was five years old.</text>
    </sentence>
    <sentence id="train-160">
        <text>The aluminum body is light and solid.</text>
        <aspectTerms>
            <aspectTerm term="aluminum body" polarity="positive" from="4" to="17"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-161">
        <text>Great graphics, although the battery is poor.</text>
        <aspectTerms>
            <aspectTerm term="graphics" polarity="positive" from="6" to="14"/>
            <aspectTerm term="battery" polarity="negative" from="29" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-162">
        <text>The touch screen was a real disappointment.</text>
        <aspectTerms>
            <aspectTerm term="touch screen" polarity="negative" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-163">
        <text>There is a card reader next to the headphone jack.</text>
        <aspectTerms>
            <aspectTerm term="card reader" polarity="neutral" from="11" to="22"/>
            <aspectTerm term="headphone jack" polarity="neutral" from="35" to="49"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-164">
        <text>I have had no problems with the wifi.</text>
        <aspectTerms>
            <aspectTerm term="wifi" polarity="positive" from="32" to="36"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-165">
        <text>The trackpad is smooth but too small.</text>
        <aspectTerms>
            <aspectTerm term="trackpad" polarity="conflict" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-166">
        <text>The solid state drive is amazingly fast.</text>
        <aspectTerms>
            <aspectTerm term="solid state drive" polarity="positive" from="4" to="21"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-167">
        <text>I waited a month for a useless repair.</text>
        <aspectTerms>
            <aspectTerm term="repair" polarity="negative" from="31" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-168">
        <text>The manual says to charge it overnight.</text>
        <aspectTerms>
            <aspectTerm term="manual" polarity="neutral" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-169">
        <text>Amazing build quality at a fair price!</text>
        <aspectTerms>
            <aspectTerm term="build quality" polarity="positive" from="8" to="21"/>
            <aspectTerm term="price" polarity="positive" from="32" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-170">
        <text>The software is buggy and the updates are worse.</text>
        <aspectTerms>
            <aspectTerm term="software" polarity="negative" from="4" to="12"/>
            <aspectTerm term="updates" polarity="negative" from="30" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-171">
        <text>The design is lovely and the performance is awful.</text>
        <aspectTerms>
            <aspectTerm term="design" polarity="positive" from="4" to="10"/>
            <aspectTerm term="performance" polarity="negative" from="29" to="40"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-172">
        <text>I use it for email and spreadsheets.</text>
        <aspectTerms>
            <aspectTerm term="email" polarity="neutral" from="13" to="18"/>
            <aspectTerm term="spreadsheets" polarity="neutral" from="23" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-173">
        <text>You will love the backlit keys.</text>
        <aspectTerms>
            <aspectTerm term="backlit keys" polarity="positive" from="18" to="30"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-174">
        <text>The storage is generous, so I never run out.</text>
        <aspectTerms>
            <aspectTerm term="storage" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-175">
        <text>The hard drive failed twice and I lost my work.</text>
        <aspectTerms>
            <aspectTerm term="hard drive" polarity="negative" from="4" to="14"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-176">
        <text>The box arrived on Friday.</text>
    </sentence>
    <sentence id="train-177">
        <text>The memory sits under a small cover.</text>
        <aspectTerms>
            <aspectTerm term="memory" polarity="neutral" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-178">
        <text>The wifi is not reliable, and the bluetooth is slow.</text>
        <aspectTerms>
            <aspectTerm term="wifi" polarity="negative" from="4" to="8"/>
            <aspectTerm term="bluetooth" polarity="negative" from="34" to="43"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-179">
        <text>The operating system has never crashed on me.</text>
        <aspectTerms>
            <aspectTerm term="operating system" polarity="positive" from="4" to="20"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-180">
        <text>The case is ugly, but the display is fantastic.</text>
        <aspectTerms>
            <aspectTerm term="case" polarity="negative" from="4" to="8"/>
            <aspectTerm term="display" polarity="positive" from="26" to="33"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-181">
        <text>The cooling does a wonderful job during long games.</text>
        <aspectTerms>
            <aspectTerm term="cooling" polarity="positive" from="4" to="11"/>
            <aspectTerm term="games" polarity="neutral" from="45" to="50"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-182">
        <text>The sound is average, nothing more and nothing less.</text>
        <aspectTerms>
            <aspectTerm term="sound" polarity="neutral" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-183">
        <text>Horrible keys, horrible trackpad, horrible week.</text>
        <aspectTerms>
            <aspectTerm term="keys" polarity="negative" from="9" to="13"/>
            <aspectTerm term="trackpad" polarity="negative" from="24" to="32"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-184">
        <text>The processor runs like a dream.</text>
        <aspectTerms>
            <aspectTerm term="processor" polarity="positive" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-185">
        <text>I changed the settings before the trip.</text>
        <aspectTerms>
            <aspectTerm term="settings" polarity="neutral" from="14" to="22"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-186">
        <text>Tech support was kind and fixed the problem at once.</text>
        <aspectTerms>
            <aspectTerm term="Tech support" polarity="positive" from="0" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-187">
        <text>The case looks great but scratches easily.</text>
        <aspectTerms>
            <aspectTerm term="case" polarity="conflict" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-188">
        <text>Skip the useless pen and get the excellent mouse.</text>
        <aspectTerms>
            <aspectTerm term="pen" polarity="negative" from="17" to="20"/>
            <aspectTerm term="mouse" polarity="positive" from="43" to="48"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-189">
        <text>The power supply gets hot and smells terrible.</text>
        <aspectTerms>
            <aspectTerm term="power supply" polarity="negative" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-190">
        <text>The screen is much better than the blurry camera.</text>
        <aspectTerms>
            <aspectTerm term="screen" polarity="positive" from="4" to="10"/>
            <aspectTerm term="camera" polarity="negative" from="42" to="48"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-191">
        <text>It has two USB ports on each side.</text>
        <aspectTerms>
            <aspectTerm term="USB ports" polarity="neutral" from="11" to="20"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-192">
        <text>Here is my story.</text>
    </sentence>
    <sentence id="train-193">
        <text>The battery lasts all day, which is wonderful.</text>
        <aspectTerms>
            <aspectTerm term="battery" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-194">
        <text>The keys are not comfortable at all.</text>
        <aspectTerms>
            <aspectTerm term="keys" polarity="negative" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-195">
        <text>The drive came with Windows on it.</text>
        <aspectTerms>
            <aspectTerm term="drive" polarity="neutral" from="4" to="9"/>
            <aspectTerm term="Windows" polarity="neutral" from="20" to="27"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-196">
        <text>Fast shipping, and the price was great.</text>
        <aspectTerms>
            <aspectTerm term="shipping" polarity="positive" from="5" to="13"/>
            <aspectTerm term="price" polarity="positive" from="23" to="28"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-197">
        <text>The graphics card is nothing to write home about.</text>
        <aspectTerms>
            <aspectTerm term="graphics card" polarity="negative" from="4" to="17"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-198">
        <text>I like the size but hate the weight.</text>
        <aspectTerms>
            <aspectTerm term="size" polarity="positive" from="11" to="15"/>
            <aspectTerm term="weight" polarity="negative" from="29" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-199">
        <text>The fan is quiet, and even under load the fan stays quiet.</text>
        <aspectTerms>
            <aspectTerm term="fan" polarity="positive" from="4" to="7"/>
            <aspectTerm term="fan" polarity="positive" from="42" to="45"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-200">
        <text>I ordered the model with a 15" screen.</text>
        <aspectTerms>
            <aspectTerm term="screen" polarity="neutral" from="31" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-201">
        <text>The software is slow, confusing and expensive.</text>
        <aspectTerms>
            <aspectTerm term="software" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-202">
        <text>A bright display, lovely sound and a solid hinge.</text>
        <aspectTerms>
            <aspectTerm term="display" polarity="positive" from="9" to="16"/>
            <aspectTerm term="sound" polarity="positive" from="25" to="30"/>
            <aspectTerm term="hinge" polarity="positive" from="43" to="48"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-203">
        <text>The mouse would be fine if it did not freeze so often.</text>
        <aspectTerms>
            <aspectTerm term="mouse" polarity="negative" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-204">
        <text>My son uses the webcam for his classes.</text>
        <aspectTerms>
            <aspectTerm term="webcam" polarity="neutral" from="16" to="22"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-205">
        <text>The microphone was a pleasant surprise.</text>
        <aspectTerms>
            <aspectTerm term="microphone" polarity="positive" from="4" to="14"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-206">
        <text>Poor cooling ruins an otherwise excellent processor.</text>
        <aspectTerms>
            <aspectTerm term="cooling" polarity="negative" from="5" to="12"/>
            <aspectTerm term="processor" polarity="positive" from="42" to="51"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-207">
        <text>The operating system is powerful, though a bit confusing.</text>
        <aspectTerms>
            <aspectTerm term="operating system" polarity="conflict" from="4" to="20"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-208">
        <text>I compared three models before buying.</text>
    </sentence>
    <sentence id="train-209">
        <text>The colors are rich and the text is sharp.</text>
        <aspectTerms>
            <aspectTerm term="colors" polarity="positive" from="4" to="10"/>
            <aspectTerm term="text" polarity="positive" from="28" to="32"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-210">
        <text>The storage is tiny and the price is ridiculous.</text>
        <aspectTerms>
            <aspectTerm term="storage" polarity="negative" from="4" to="11"/>
            <aspectTerm term="price" polarity="negative" from="28" to="33"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-211">
        <text>Updates arrive once a month.</text>
        <aspectTerms>
            <aspectTerm term="Updates" polarity="neutral" from="0" to="7"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-212">
        <text>I can't say enough good things about the trackpad.</text>
        <aspectTerms>
            <aspectTerm term="trackpad" polarity="positive" from="41" to="49"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-213">
        <text>The battery gave up the ghost in June.</text>
        <aspectTerms>
            <aspectTerm term="battery" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-214">
        <text>The performance is fantastic while the battery life is poor.</text>
        <aspectTerms>
            <aspectTerm term="performance" polarity="positive" from="4" to="15"/>
            <aspectTerm term="battery life" polarity="negative" from="39" to="51"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-215">
        <text>The shop replaced the drive and the cable.</text>
        <aspectTerms>
            <aspectTerm term="drive" polarity="neutral" from="22" to="27"/>
            <aspectTerm term="cable" polarity="neutral" from="36" to="41"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-216">
        <text>The fingerprint reader works perfectly.</text>
        <aspectTerms>
            <aspectTerm term="fingerprint reader" polarity="positive" from="4" to="22"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-217">
        <text>Avoid the docking station, which broke in a week.</text>
        <aspectTerms>
            <aspectTerm term="docking station" polarity="negative" from="10" to="25"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-218">
        <text>Good speakers and a bright screen make it nice for movies.</text>
        <aspectTerms>
            <aspectTerm term="speakers" polarity="positive" from="5" to="13"/>
            <aspectTerm term="screen" polarity="positive" from="27" to="33"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-219">
        <text>The plastic is flimsy and the ports are loose.</text>
        <aspectTerms>
            <aspectTerm term="plastic" polarity="negative" from="4" to="11"/>
            <aspectTerm term="ports" polarity="negative" from="30" to="35"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-220">
        <text>The camera is at the top, above the display.</text>
        <aspectTerms>
            <aspectTerm term="camera" polarity="neutral" from="4" to="10"/>
            <aspectTerm term="display" polarity="neutral" from="36" to="43"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-221">
        <text>The startup isn't slow at all.</text>
        <aspectTerms>
            <aspectTerm term="startup" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-222">
        <text>The games look amazing, but the noise is terrible.</text>
        <aspectTerms>
            <aspectTerm term="games" polarity="positive" from="4" to="9"/>
            <aspectTerm term="noise" polarity="negative" from="32" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-223">
        <text>I connected a printer with the adapter.</text>
        <aspectTerms>
            <aspectTerm term="printer" polarity="neutral" from="14" to="21"/>
            <aspectTerm term="adapter" polarity="neutral" from="31" to="38"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-224">
        <text>My wife has the same one.</text>
    </sentence>
    <sentence id="train-225">
        <text>The charger is small, light and fast.</text>
        <aspectTerms>
            <aspectTerm term="charger" polarity="positive" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-226">
        <text>The worst keyboard I have typed on this year.</text>
        <aspectTerms>
            <aspectTerm term="keyboard" polarity="negative" from="10" to="18"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-227">
        <text>The speakers are clear, but they are too quiet.</text>
        <aspectTerms>
            <aspectTerm term="speakers" polarity="conflict" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-228">
        <text>The customer service was excellent from start to finish.</text>
        <aspectTerms>
            <aspectTerm term="customer service" polarity="positive" from="4" to="20"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-229">
        <text>The bluetooth didn't work with anything.</text>
        <aspectTerms>
            <aspectTerm term="bluetooth" polarity="negative" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-230">
        <text>They sell the pen and the mouse separately.</text>
        <aspectTerms>
            <aspectTerm term="pen" polarity="neutral" from="14" to="17"/>
            <aspectTerm term="mouse" polarity="neutral" from="26" to="31"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-231">
        <text>The hinge is strong, unlike the flimsy lid.</text>
        <aspectTerms>
            <aspectTerm term="hinge" polarity="positive" from="4" to="9"/>
            <aspectTerm term="lid" polarity="negative" from="39" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-232">
        <text>I love the weight and the beautiful design.</text>
        <aspectTerms>
            <aspectTerm term="weight" polarity="positive" from="11" to="17"/>
            <aspectTerm term="design" polarity="positive" from="36" to="42"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-233">
        <text>The shipping was late and the lid was cracked.</text>
        <aspectTerms>
            <aspectTerm term="shipping" polarity="negative" from="4" to="12"/>
            <aspectTerm term="lid" polarity="negative" from="30" to="33"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-234">
        <text>After the update I restarted it and went to bed.</text>
        <aspectTerms>
            <aspectTerm term="update" polarity="neutral" from="10" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-235">
        <text>The extra memory is worth every penny.</text>
        <aspectTerms>
            <aspectTerm term="extra memory" polarity="positive" from="4" to="16"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-236">
        <text>The graphics are weak and outdated.</text>
        <aspectTerms>
            <aspectTerm term="graphics" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-237">
        <text>The sound is great even though the microphone is useless.</text>
        <aspectTerms>
            <aspectTerm term="sound" polarity="positive" from="4" to="9"/>
            <aspectTerm term="microphone" polarity="negative" from="35" to="45"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-238">
        <text>I take it on the train most days.</text>
    </sentence>
    <sentence id="train-239">
        <text>The price was nine hundred dollars with tax.</text>
        <aspectTerms>
            <aspectTerm term="price" polarity="neutral" from="4" to="9"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-240">
        <text>I highly recommend the larger battery.</text>
        <aspectTerms>
            <aspectTerm term="larger battery" polarity="positive" from="23" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-241">
        <text>The drivers are awful, and I had to remove the drivers.</text>
        <aspectTerms>
            <aspectTerm term="drivers" polarity="negative" from="4" to="11"/>
            <aspectTerm term="drivers" polarity="negative" from="47" to="54"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-242">
        <text>The keyboard has a row of function keys.</text>
        <aspectTerms>
            <aspectTerm term="keyboard" polarity="neutral" from="4" to="12"/>
            <aspectTerm term="function keys" polarity="neutral" from="26" to="39"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-243">
        <text>A lovely case cannot save such slow hardware.</text>
        <aspectTerms>
            <aspectTerm term="case" polarity="positive" from="9" to="13"/>
            <aspectTerm term="hardware" polarity="negative" from="36" to="44"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-244">
        <text>The technician did a great repair.</text>
        <aspectTerms>
            <aspectTerm term="technician" polarity="positive" from="4" to="14"/>
            <aspectTerm term="repair" polarity="positive" from="27" to="33"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-245">
        <text>The ports are loose and badly placed.</text>
        <aspectTerms>
            <aspectTerm term="port" polarity="negative" from="4" to="8"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-246">
        <text>I keep my photos on an external drive.</text>
        <aspectTerms>
            <aspectTerm term="external drive" polarity="neutral" from="23" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-247">
        <text>The battery charges quickly, but it drains quickly too.</text>
        <aspectTerms>
            <aspectTerm term="battery" polarity="conflict" from="4" to="11"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-248">
        <text>Their "premium" support is slow and rude.</text>
        <aspectTerms>
            <aspectTerm term="support" polarity="negative" from="16" to="23"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-249">
        <text>The wifi is always fast, and the apps are easy to use.</text>
        <aspectTerms>
            <aspectTerm term="wifi" polarity="positive" from="4" to="8"/>
            <aspectTerm term="apps" polarity="positive" from="33" to="37"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-250">
        <text>Only buy this if you enjoy a bad display.</text>
        <aspectTerms>
            <aspectTerm term="display" polarity="negative" from="33" to="40"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-251">
        <text>The screen turns off after ten minutes.</text>
        <aspectTerms>
            <aspectTerm term="screen" polarity="neutral" from="4" to="10"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-252">
        <text>The build quality is second to none.</text>
        <aspectTerms>
            <aspectTerm term="build quality" polarity="positive" from="4" to="17"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-253">
        <text>The webcam is awful but the microphone is great.</text>
        <aspectTerms>
            <aspectTerm term="webcam" polarity="negative" from="4" to="10"/>
            <aspectTerm term="microphone" polarity="positive" from="28" to="38"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-254">
        <text>I do not know which one I will get next.</text>
    </sentence>
    <sentence id="train-255">
        <text>The setup was easy and the manual was helpful.</text>
        <aspectTerms>
            <aspectTerm term="setup" polarity="positive" from="4" to="9"/>
            <aspectTerm term="manual" polarity="positive" from="27" to="33"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-256">
        <text>The processor is the same as in last year's model.</text>
        <aspectTerms>
            <aspectTerm term="processor" polarity="neutral" from="4" to="13"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-257">
        <text>The touchpad is worse than the one on my old machine.</text>
        <aspectTerms>
            <aspectTerm term="touchpad" polarity="negative" from="4" to="12"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-258">
        <text>Nice colors, shame about the annoying glare.</text>
        <aspectTerms>
            <aspectTerm term="colors" polarity="positive" from="5" to="11"/>
            <aspectTerm term="glare" polarity="negative" from="38" to="43"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-259">
        <text>The laptop bag is not too big, just perfect.</text>
        <aspectTerms>
            <aspectTerm term="laptop bag" polarity="positive" from="4" to="14"/>
        </aspectTerms>
    </sentence>
    <sentence id="train-260">
        <text>The upgrade was expensive and disappointing.</text>
        <aspectTerms>
            <aspectTerm term="upgrade" polarity="negative" from="4" to="11"/>
        </aspectTerms>
    </sentence>
</sentences>
