import searchTest from './Search.test';

export default function testsuite() {
  searchTest();
}
